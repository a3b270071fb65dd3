//: fn(&mut Vec<u8>)
|s|{let mut d=0;s.retain(|c|if c/2==20{d+=81-2*c;0>1}else{d<1})}
