fn main(){for s in std::fs::read("/dev/fd/0"){let mut v=vec![47];while let Some(c)=v.pop(){c<57&&v.resize(((s[0]+s[1])%29)as _,c+1)>print!("{}
",v.escape_ascii());}}}