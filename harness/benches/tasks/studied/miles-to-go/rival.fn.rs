//: fn(&mut Vec<u8>)
|a|for i in(1..a.len()).rev(){a[i-1]+=a[i]}
