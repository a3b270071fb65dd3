//: fn(u32) -> u32
fn f(n:u32)->u32{if n>9{f((n+5)/10)*10}else{n}}
