fn main(){for l in std::io::stdin().lines(){let mut s=format!("");for c in l.unwrap().chars(){s.push(if s.split(c).count()>2{'_'}else{c})}print!("{s}")}}
