//: fn(u32, u32, u32) -> usize
|a,b,t|(1..=t).filter(|i|(i%a<1)^(i%b<1)).count()
