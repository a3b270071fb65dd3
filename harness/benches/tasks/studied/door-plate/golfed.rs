fn main(){for a in std::env::args().skip(1){println!("{}",a.split(" ").reduce(|p,w|{print!("{p:.1}.");w}).unwrap())}}
