//: fn(&str) -> Option<usize>
|s|(1..).find(|&i|s.starts_with(&s[i..]))
