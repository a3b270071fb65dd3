//: fn(i32) -> u32
|n|(-n<<32-n.ilog2()).count_ones()
