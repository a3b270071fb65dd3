fn main(){for a in std::env::args(){a.parse().map(|w@mut x|loop{[x/=15][x>>w*4];print!{"{x:0w$x}
"}x=x*15+24|(x&x*8&!0/30)*30});}}