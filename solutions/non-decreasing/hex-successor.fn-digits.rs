|w@mut x|while x<15<<w*4{x/=15;print!{"{x:0w$x}
"}x=x*15+24|(x&x*8&!0/30)*30}