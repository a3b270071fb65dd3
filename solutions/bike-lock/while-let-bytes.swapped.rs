fn main(){std::fs::read("/dev/fd/0").map(|mut s|for i in 4..{while let d@1.. =s[i%4]-s[i]{print!("{}
",s[4..7].escape_ascii());s[..7][i]=57-(d/6*12-s[i])%10}});}