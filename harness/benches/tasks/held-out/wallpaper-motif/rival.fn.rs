//: fn(&str) -> Option<usize>
|s|(1..).find(|&i|i==s.len()||s[i..=i]==s[..1])
