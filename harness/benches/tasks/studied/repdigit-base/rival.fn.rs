//: fn(i32) -> bool
|n|n>6&&(2..n).any(|b|n%b<1||b*b+b+1==n)
