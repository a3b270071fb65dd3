//: fn(&[i32]) -> i32
|a|a.windows(2).min_by_key(|w|w[0]-w[1]).unwrap()[0]
