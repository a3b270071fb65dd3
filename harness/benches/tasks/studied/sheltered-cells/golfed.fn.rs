//: fn(Vec<std::vec::IntoIter<u8>>) -> u8
|g|{let(mut r,mut n)=([0;9],0);for w in g{for(c,k)in w.zip(&mut r){*k|=c;n+=*k-c}}n}
