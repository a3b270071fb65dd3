//: fn(i32) -> usize
|n|(1..71).filter(|&a|(a..100).any(|b|a*a+b*b==n)).count()
