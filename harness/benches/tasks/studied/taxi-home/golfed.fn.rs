//: fn(&[i32]) -> i32
|a|(1..3).map(|k|a.iter().map(|d|(d-k)%2).sum::<i32>().abs()).sum()
