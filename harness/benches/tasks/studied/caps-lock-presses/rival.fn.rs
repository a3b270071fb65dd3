//: fn(std::vec::IntoIter<u8>) -> u8
|s|s.fold(0,|p,c|p+(!c/32+p)%2)
