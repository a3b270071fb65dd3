//: fn(&[usize]) -> bool
|a|a.iter().fold(0,|p,_|p+a.get(p).unwrap_or(&0))>=a.len()
