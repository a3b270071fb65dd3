//: fn(&[Vec<i32>]) -> Option<usize>
|v|(0..24).map(|t|v.iter().filter(|b|b[0]<=t&&t<b[1]).count()).max()
