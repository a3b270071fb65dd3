//: fn(&mut [i32]) -> Option<i32>
|a|{a.sort();a.windows(2).map(|w|w[1]-w[0]).max()}
