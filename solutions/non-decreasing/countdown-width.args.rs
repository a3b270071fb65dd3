fn f(n:u64,w:usize){for i in n%10..10{w>12||print!("{n:0w$}
")>break;f(n*10+i,w-13)}}fn main(){for a in std::env::args(){a.parse().map(|d:usize|f(0,d*14));}}