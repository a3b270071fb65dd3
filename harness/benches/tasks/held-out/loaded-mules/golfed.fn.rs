//: fn(&[i32], usize, &mut Vec<i32>)
|a,k,v|{*v=vec![0;k];for x in a{v[0]+=x;v.sort()}}
