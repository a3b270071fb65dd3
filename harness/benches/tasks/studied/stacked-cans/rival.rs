fn main(){for l in std::io::stdin().lines(){let(mut n,mut k)=(l.unwrap().parse().unwrap(),0);while k*(k+2)<n{k+=1;n-=k*k}print!("{k} {n}")}}
