fn main(){for l in std::io::stdin().lines(){print!("{}",l.unwrap().bytes().fold((0,56),|(s,p),c|(s+c.max(p)-p,c)).0)}}
