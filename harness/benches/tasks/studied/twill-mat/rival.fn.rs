//: fn(usize, usize)
|w,h|for y in 0..h{print!("{}
",&"xxoo".repeat(9)[y..y+w])}
