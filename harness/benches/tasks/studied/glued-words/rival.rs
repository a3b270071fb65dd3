fn main(){for l in std::io::stdin().lines(){l.unwrap().split(" ").fold("",|p,w|{print!("{}",w.trim_left_matches(|c|p.ends_with(c)));w});}}
