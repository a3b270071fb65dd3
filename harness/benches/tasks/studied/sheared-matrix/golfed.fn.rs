//: fn(&mut [std::collections::VecDeque<u8>])
|g|for i in 0..g.len(){g[i].rotate_right(i%g[0].len())}
