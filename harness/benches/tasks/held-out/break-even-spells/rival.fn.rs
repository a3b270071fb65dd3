//: fn(&[i32]) -> usize
|a|(1..9).flat_map(|n|a.windows(n)).filter(|w|0==w.iter().sum()).count()
