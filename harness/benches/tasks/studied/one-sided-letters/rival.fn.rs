//: fn(&[u8], &[u8]) -> usize
|a,b|(0..123).filter(|c|a.contains(c)^b.contains(c)).count()
