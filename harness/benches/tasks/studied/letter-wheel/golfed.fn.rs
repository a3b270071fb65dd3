//: fn(&[u8]) -> i32
|s|s.iter().fold((0,97),|(t,p),&c|(t+13-(c.abs_diff(p)as i32-13).abs(),c)).0
