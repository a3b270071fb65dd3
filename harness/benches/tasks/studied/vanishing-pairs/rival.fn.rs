//: fn(String) -> String
|s|('a'..='z').rev().fold(s,|s,c|s.replace(&format!("{c}{c}"),""))
