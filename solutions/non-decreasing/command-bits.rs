fn main(){for s in std::fs::read("/dev/fd/0"){let l=9+(s[0]+s[1])%29;for m in 0..1u32<<l{if m.count_ones()==9{for j in 1..=l{m>>l-j&1>0||print!("{}",(m>>l-j).count_ones())>();}print!("
")}}}}