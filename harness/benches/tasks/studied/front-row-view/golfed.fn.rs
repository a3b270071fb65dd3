//: fn(Vec<Vec<u8>>) -> u8
|g|{let mut m=[0;9];for r in g{for(i,x)in(1..).zip(r){if x>m[i]{m[i]=x;m[0]+=1}}}m[0]}
