//: fn(&[usize])
|a|for y in 0..a.len(){for x in a{print!("{}",match x-y{1=>'V',2..10=>'!',_=>' '})}println!()}
