//: fn(std::vec::IntoIter<u8>) -> u32
|a|a.fold(0u32,|m,x|m&!(1<<x-1)|1<<x).count_ones()
