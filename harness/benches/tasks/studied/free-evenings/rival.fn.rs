//: fn(&[u8], &[u8], &[u8]) -> Vec<u8>
|a,b,c|(1..7).filter(|d|![a,b,c].concat().contains(d)).collect()
