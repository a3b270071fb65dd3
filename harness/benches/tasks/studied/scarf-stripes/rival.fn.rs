//: fn(&[u8]) -> Vec<usize>
|a|a.chunk_by(u8::eq).map(|r|a.iter().filter(|&&x|x==r[0]).count()).collect()
