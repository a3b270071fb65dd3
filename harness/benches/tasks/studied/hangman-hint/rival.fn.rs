//: fn(&mut [u8])
|s|for i in 2..s.len(){if s[i-2]&s[i-1]&s[i]%122>63{s[i-1]=95}}
