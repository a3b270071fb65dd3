//: fn(usize, u8) -> u8
|m,d|b" ;==>=="[m]-d
