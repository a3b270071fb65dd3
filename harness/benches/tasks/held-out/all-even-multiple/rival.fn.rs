//: fn(i32) -> Option<i32>
|n|(1..).find(|x|x%n+x%2+x/10%2+x/100%2<1)
