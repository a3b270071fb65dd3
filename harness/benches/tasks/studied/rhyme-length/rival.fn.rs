//: fn(&str, &str) -> usize
|a,b|a.bytes().rev().zip(b.bytes().rev()).filter(|(x,y)|x==y).count()
