fn main(){std::env::args().skip(1).map(Vec::from).reduce(|mut a,b|loop{print!{"{}
",a.escape_ascii()}let mut i=0;while a[i]==b[i]{i+=1}a[i]=57-((b[i]-a[i])/6*12-a[i])%10});}