//: fn(&[u8]) -> u8
|s|s.iter().fold((0,97),|(t,p),&c|(t+13-c.abs_diff(p).abs_diff(13),c)).0
