//: fn(&[u8], usize) -> usize
|s,w|s.len()/(w+1)+1
