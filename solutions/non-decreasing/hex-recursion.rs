fn f(n:i64,w:usize){for i in n&15..10{n<0||print!("{n:0w$x}
")>break;f(n*16+i,w+1)}}fn main(){std::fs::read("/dev/fd/0").map(|s|f(-1<<172%s[1]-s[0]*4,0));}