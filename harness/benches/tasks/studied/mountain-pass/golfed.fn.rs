//: fn(&[Vec<i32>]) -> bool
|m|(0..m[0].len()).any(|j|m.iter().any(|r|m.iter().all(|q|q.get(j)<=r.iter().min())))
