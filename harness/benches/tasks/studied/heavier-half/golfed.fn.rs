//: fn(&mut [i32]) -> i32
|a|{a.sort();a.iter().fold(0,|s,x|s+(x-a[a.len()/2]).abs())}
