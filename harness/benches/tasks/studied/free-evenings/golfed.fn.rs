//: fn(&[u8], &[u8], &[u8]) -> Vec<u8>
|a,b,c|(1..8).filter(|d|![a,b,c].concat().contains(d)).collect()
