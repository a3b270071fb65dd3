//: fn(&[i32], usize) -> Vec<i32>
|a,n|[&a[n..],&a[..n]].concat()