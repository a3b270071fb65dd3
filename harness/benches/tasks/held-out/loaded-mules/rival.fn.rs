//: fn(&[i32], usize, &mut Vec<i32>)
|a,k,v|{*v=vec![0;k];for i in 0..a.len(){v[i%k]+=a[i]}v.sort()}
