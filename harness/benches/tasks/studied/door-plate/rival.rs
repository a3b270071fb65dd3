fn main(){for a in std::env::args().skip(1){println!("{}",a.split(" ").reduce(|_,w|{print!("{a:.1}.");w}).unwrap())}}
