//: fn(&[usize]) -> usize
|a|a.iter().fold(0,|s,&r|[0,0,s,s+3,s+4,s+5,s*2][r]%99)
