//: fn(i32) -> usize
|n|('0'..':').filter(|&c|!format!("{n}{}",n*n).contains(c)).count()
