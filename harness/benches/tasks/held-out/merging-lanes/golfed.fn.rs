//: fn(&[Vec<i32>], &mut Vec<i32>)
|v,o|for i in 0..6{for r in v{o.extend(r.get(i))}}
