fn f(s:&str,c:u8,d:u8){for c in c..10{d%29>0||print!("{s}
")>break;f(&format!("{s}{c}"),c,d-1)}}fn main(){std::fs::read("/dev/fd/0").map(|s|f("",0,s[0]+s[1]));}