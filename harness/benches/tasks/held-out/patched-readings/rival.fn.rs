//: fn(&mut [u8])
|a|for i in 1..a.len(){if a[i]<1{a[i]=a[i-1].min(a[i+1].wrapping_sub(1).min(98)+1)}}
