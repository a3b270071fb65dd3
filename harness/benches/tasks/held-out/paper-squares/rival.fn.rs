//: fn(i32, i32) -> i32
|mut a,mut b|{let mut t=0;for _ in 0..6{if b>0{t+=a/b;(a,b)=(b,a%b)}}t}
