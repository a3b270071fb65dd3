fn main(){std::fs::read("/dev/fd/0").map(|mut s|for i in 4..{while let d=s[i-4]-s[i]&&d*13>9{print!{"{}
",s[4..7].escape_ascii()}s[i]=57-(d/6*12-s[i])%10}});}