//: fn(&[usize]) -> usize
|a|(1..a.len()).filter(|&i|a[i]!=i).count()+1
