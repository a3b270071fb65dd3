//: fn(std::vec::IntoIter<i32>) -> bool
|a|a.rfold(0,|n,x|if x>n{0}else{n+1})<1
