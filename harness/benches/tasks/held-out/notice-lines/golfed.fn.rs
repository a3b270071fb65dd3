//: fn(&[u8], usize) -> usize
|s,w|{let(mut n,mut i)=(1,w);while i<s.len(){if s[i]<33{n+=1;i+=w+2}i-=1}n}
