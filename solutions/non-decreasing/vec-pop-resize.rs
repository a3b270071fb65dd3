fn main(){let mut v=vec![47];std::fs::read("/dev/fd/0").map(|s|while let Some(c)=v.pop(){c<57&&v.resize(((s[0]+s[1])%29)as _,c+1)>print!("{}
",v.escape_ascii());});}