//: fn(usize, usize)
|w,h|for y in 0..h{print!("{}
",&"xxoo".repeat(10)[y..y+w])}
