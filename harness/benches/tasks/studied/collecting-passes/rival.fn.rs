//: fn(&[u8]) -> usize
|a|a.chunk_by(|x,y|x<y).count()
