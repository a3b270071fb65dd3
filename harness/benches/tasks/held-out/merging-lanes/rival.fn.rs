//: fn(&[Vec<i32>], &mut Vec<i32>)
|v,o|for i in 0..v[0].len(){for r in v{o.extend(r.get(i))}}
