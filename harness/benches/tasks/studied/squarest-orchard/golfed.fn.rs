//: fn(i32) -> i32
|n|{let mut i=n.isqrt();while n%i>0{i-=1}n/i-i}
