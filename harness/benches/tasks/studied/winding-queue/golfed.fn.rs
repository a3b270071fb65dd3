//: fn(usize, usize) -> usize
|n,w|[n%w,w-1-n%w][n/w%2]
