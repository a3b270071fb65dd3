//: fn(&mut [u8])
|s|_=s.iter_mut().filter(|c|b"aeiou".contains(c)).reduce(|p,c|{(*p,*c)=(*c,*p);p})
