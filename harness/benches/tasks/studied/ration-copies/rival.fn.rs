//: fn(&[usize], usize) -> Vec<usize>
|a,k|a.chunk_by(|x,y|x==y).flat_map(|r|r.iter().take(k)).copied().collect()
