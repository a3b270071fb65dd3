//: fn(i32, i32) -> bool
|a,b|a.max(9)-b.max(9)&3==2
