fn main(){for a in std::env::args().skip(1){print!("{:.1}
",&"NESW"[(a.chars().fold(0,|s,c|s+match c{'L'=>-1,'R'=>1,_=>2})%4)as usize..])}}
