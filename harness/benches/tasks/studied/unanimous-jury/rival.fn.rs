//: fn(&[Vec<u8>]) -> usize
|g|(0..g[0].len()).filter(|&i|g[g.len()-1][i]==g[0][i]).count()
