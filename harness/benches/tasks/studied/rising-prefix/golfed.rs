fn main(){for mut a in std::env::args().skip(1){while!a.bytes().is_sorted(){a.pop();}print!("{a}
")}}
