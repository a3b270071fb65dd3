//: fn(&mut Vec<i32>)
|a|for i in(1..a.len()).rev(){a[i-1]+=a[i]}
