//: fn(i32) -> u32
|n|n.count_ones()-1
