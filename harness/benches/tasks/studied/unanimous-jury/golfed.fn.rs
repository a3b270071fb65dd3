//: fn(&[Vec<u8>]) -> usize
|g|(0..g[0].len()).filter(|&i|g.iter().all(|r|r[i]==g[0][i])).count()
