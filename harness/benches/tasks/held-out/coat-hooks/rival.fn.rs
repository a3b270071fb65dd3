//: fn(&[Vec<i32>]) -> Option<usize>
|v|v.iter().map(|a|v.iter().filter(|b|b[0]<a[1]&&a[0]<b[1]).count()).max()
