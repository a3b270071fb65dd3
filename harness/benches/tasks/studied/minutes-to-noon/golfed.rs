fn main(){for a in std::env::args().skip(1){let p=|i|a[i..i+2].parse().unwrap_or(0);print!("{}
",(2160-p(0)*60-p(3))%1440)}}
