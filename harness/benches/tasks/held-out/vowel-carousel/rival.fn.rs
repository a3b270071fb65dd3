//: fn(&mut [u8])
|s|_=s.iter_mut().filter(|c|b"aeiouy".contains(c)).reduce(|p,c|{(*p,*c)=(*c,*p);p})
