//: fn(&[Vec<i32>]) -> i32
|g|(1..).zip(g).map(|(y,r)|if y%g.len()>1{r[0]+r[r.len()-1]}else{r.iter().sum()}).sum()
