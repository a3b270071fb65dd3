//: fn(&mut [u8], u8)
|a,c|{let mut t=0;for x in a{t+=*x;*x=c.min(t);t-=*x}}
