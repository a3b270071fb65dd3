//: fn(Vec<u8>, Vec<u8>) -> i32
|mut a,b|{for i in 0..9{if a==b{return i}a.rotate_left(1)}-1}
