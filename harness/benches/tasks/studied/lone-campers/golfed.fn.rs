//: fn(&[i32], i32) -> usize
|a,d|a.split(|x|a.split(|y|(x-y)/d==0).count()<3).count()-1
