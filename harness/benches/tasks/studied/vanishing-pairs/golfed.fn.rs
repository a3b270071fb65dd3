//: fn(Vec<u8>, &mut Vec<u8>)
|s,v|for c in s{if v.pop_if(|x|*x==c)==None{v.push(c)}}
