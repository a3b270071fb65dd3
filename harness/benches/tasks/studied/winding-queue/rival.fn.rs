//: fn(usize, usize) -> usize
|n,w|if n<w{n}else{w-1-n%w}
