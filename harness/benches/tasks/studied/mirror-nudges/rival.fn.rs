//: fn(i32) -> u8
|n|{let s=format!("{n}");s.bytes().rev().zip(s.bytes()).fold(0,|t,(a,b)|t+(a^b))/2}
