//: fn(&[i32], &[i32]) -> i32
|a,b|a.iter().zip(b).map(|(x,y)|5>>(x-y).abs()).sum()
