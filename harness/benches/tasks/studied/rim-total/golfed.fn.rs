//: fn(&[Vec<i32>]) -> i32
|g|(1..).zip(g).map(|(y,r)|match r[..]{[a,..,b]if y%g.len()>1=>a+b,_=>r.iter().sum()}).sum()
