//: fn(u16, u16, &mut Vec<u16>)
|mut h,p,v|while{h=h*p/100;h>0}{v.push(h)}
