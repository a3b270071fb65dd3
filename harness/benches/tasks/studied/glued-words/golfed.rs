fn main(){for l in std::io::stdin().lines(){l.unwrap().split(" ").fold("",|p,w|{print!("{}",&w[p.ends_with(&w[..1])as _..]);w});}}
