//: fn(&str) -> bool
|s|s.bytes().rev().eq(s.bytes())