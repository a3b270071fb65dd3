//: fn(std::vec::IntoIter<u8>, std::vec::IntoIter<u8>) -> bool
|a,b|a.len()==b.len()&&a.zip(b).all(|(x,y)|(x^y)-1>30)
