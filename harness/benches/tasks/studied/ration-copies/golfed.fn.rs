//: fn(&mut Vec<usize>, i32)
|a,k|{let mut c=[k;99];a.retain(|&x|{c[x]-=1;c[x]>=0})}
