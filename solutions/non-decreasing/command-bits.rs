fn main(){for s in std::fs::read("/dev/fd/0"){let l=(s[0]+s[1])%29+9;for m in 0..1u32<<l{if m.count_ones()==9{for j in 1..=l{let k=m>>l-j;k%2>0||print!("{}",k.count_ones())>();}print!("
")}}}}