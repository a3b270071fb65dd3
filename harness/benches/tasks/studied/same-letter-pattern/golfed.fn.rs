//: fn(&str, &str) -> bool
|a,b|a.chars().zip(b.chars()).all(|(x,y)|a.find(x)==b.find(y))
