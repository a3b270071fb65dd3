//: fn(&[i32]) -> i32
|a|a.iter().map(|d|1-(d&2)).sum::<i32>().abs()
