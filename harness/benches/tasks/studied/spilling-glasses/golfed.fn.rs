//: fn(&mut [i32], i32)
|a,c|{let mut t=0;for x in a{t+=*x;*x=c.min(t);t-=*x}}
