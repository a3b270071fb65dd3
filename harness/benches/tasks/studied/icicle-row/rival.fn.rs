//: fn(&[usize])
|a|for y in 0..9{for h in a{print!("{}",['=','|','V',' '][1.min(y)*(2-h.cmp(&y)as usize)])}println!()}
