//: fn(u32) -> u32
|n|{let p=10u32.pow(n.ilog10());(n+p/2)/p*p}
