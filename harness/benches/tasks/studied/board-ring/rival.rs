fn main(){for a in std::env::args().skip(1){println!("{}",a.bytes().fold(3,|m,c|m.min(12176>>c*2&3)))}}
