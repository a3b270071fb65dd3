//: fn(&[i32], i32) -> usize
|a,d|a.split(|x|a.iter().all(|y|x==y||(x-y)/d!=0)).count()-1
