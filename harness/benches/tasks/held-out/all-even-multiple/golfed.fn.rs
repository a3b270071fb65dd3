//: fn(i32) -> Option<i32>
|n|(1..).find(|x|(0..6).all(|i|x%n+x/10i32.pow(i)%2<1))
