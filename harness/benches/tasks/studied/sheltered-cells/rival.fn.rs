//: fn(&[Vec<u8>]) -> usize
|g|g.concat().windows(g[0].len()+1).filter(|w|w[0]>w[w.len()-1]).count()
