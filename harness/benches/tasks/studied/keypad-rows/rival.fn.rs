//: fn(&[u8]) -> usize
|s|s.chunk_by(|a,b|!a/3%3==!b/3%3).count()-1
