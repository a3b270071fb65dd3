fn main(){for a in std::env::args().skip(1){let p=|i|a[i..i+2].parse().unwrap_or(0);println!("{}",((p(6)-p(0)+24)*60+p(9)-p(3))%1440)}}
