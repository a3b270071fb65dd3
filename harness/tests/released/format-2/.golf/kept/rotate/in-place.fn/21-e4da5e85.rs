//: fn(&mut [i32], usize)
|a,n|a.rotate_left(n)