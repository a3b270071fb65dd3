fn main(){for a in std::env::args().skip(1){print!("{:.1}
",&"NWSE"[a.bytes().fold(0,|s,c|s+c%15)as usize%4..])}}
