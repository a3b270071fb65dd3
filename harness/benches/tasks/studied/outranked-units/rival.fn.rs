//: fn(&[u8]) -> usize
|s|s.split(|c|c>&s[s.len()-1].max(49)).count()-1
