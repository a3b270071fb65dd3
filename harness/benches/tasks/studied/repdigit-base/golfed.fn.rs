//: fn(i32) -> bool
|n|(2..n-1).any(|b|{let mut m=n;while m>0&&m%b==n%b{m/=b}m<1})
