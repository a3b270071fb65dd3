//: fn(&[u8]) -> usize
|s|s.split(|c|Some(c)>s.last()).count()-1
