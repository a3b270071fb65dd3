//: fn(&[Vec<i32>]) -> bool
|m|m.iter().any(|r|{let j=(0..r.len()).min_by_key(|&j|r[j]).unwrap();m.iter().all(|q|q[j]<=r[j])})
