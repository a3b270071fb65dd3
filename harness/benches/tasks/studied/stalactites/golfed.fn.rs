//: fn(&[i32])
|a|for y in 0..9{for x in a{print!("{}",match x-y{..1=>' ',1=>'V',_=>'!'})}println!()}
