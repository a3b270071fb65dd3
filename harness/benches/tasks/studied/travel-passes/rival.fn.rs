//: fn(&mut Vec<u32>, u32)
|a,k|a.dedup_by(|x,y|*x<=*y+k)
