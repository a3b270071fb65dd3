//: fn(&[i32], &[i32]) -> i32
|a,b|a.iter().zip(b).map(|(x,y)|5/(1+(x-y).pow(2))).sum()
