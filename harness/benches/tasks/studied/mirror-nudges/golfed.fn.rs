//: fn(i32) -> u8
|n|{let s=format!("{n}");s.bytes().rev().zip(s.bytes()).map(|(a,b)|a.max(b)-b).sum()}
