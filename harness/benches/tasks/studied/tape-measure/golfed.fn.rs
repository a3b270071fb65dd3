//: fn(usize, usize) -> impl Iterator<Item=u8>
|a,b|(a..=b).map(|i|b"|....:...."[i%10])
