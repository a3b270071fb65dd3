//: fn(i32, i32, &mut Vec<i32>)
|mut h,p,v|while{h=h*p/100;h>0}{v.push(h)}
