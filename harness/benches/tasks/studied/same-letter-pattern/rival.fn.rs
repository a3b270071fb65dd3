//: fn(&[u8], &[u8]) -> bool
|a,b|(0..a.len()).all(|i|(0..i).all(|j|a[i]!=a[j]||b[i]==b[j]))
