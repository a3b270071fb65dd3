//: fn(&[Vec<i32>]) -> Vec<i32>
|m|(1..m.len()+m[0].len()).map(|d|(1..=d).zip(m).flat_map(|(i,r)|r.get(d-i)).sum()).collect()
