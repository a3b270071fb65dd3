//: fn(&mut Vec<i8>)
|a|for _ in 0..8{a.pop_if(|x|*x==0);a.reverse()}
