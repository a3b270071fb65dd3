//: fn(&str, &str) -> usize
|a,b|(0..a.len()).filter(|&i|b.ends_with(&a[i..])).count()
