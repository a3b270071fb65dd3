//: fn(&[u8]) -> Vec<usize>
|a|a.chunk_by(u8::eq).map(|r|r.len()).collect()
