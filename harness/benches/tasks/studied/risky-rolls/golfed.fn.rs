//: fn(&[usize]) -> usize
|a|a.iter().fold(0,|s,r|[s,0,s+r,s*2][111/r%5])
