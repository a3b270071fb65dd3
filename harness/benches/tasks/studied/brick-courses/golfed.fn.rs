//: fn(usize, usize)
|w,h|for y in 0..h{println!("{:.w$}",&"___|".repeat(w)[y%2*2..])}
