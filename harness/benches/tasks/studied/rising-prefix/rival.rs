fn main(){for mut a in std::env::args().skip(1){let mut p='a';a.retain(|c|{p=p.max(c);p==c});print!("{a}
")}}
