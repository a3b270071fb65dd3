//: fn(&[u8]) -> usize
|s|s.split(|c|c&32>0).filter(|w|w!=b"").count()
