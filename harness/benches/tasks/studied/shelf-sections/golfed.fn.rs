//: fn(std::vec::IntoIter<i32>) -> usize
|a|{let mut s=0;a.zip(1..).filter(|(x,i)|{s+=x-i;s<1}).count()}
