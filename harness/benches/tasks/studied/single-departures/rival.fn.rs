//: fn(u32, u32, u32) -> u32
|a,b,t|t/a+t/b-t/a/b*2
