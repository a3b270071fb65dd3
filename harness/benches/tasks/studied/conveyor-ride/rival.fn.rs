//: fn(&[&[u8]]) -> usize
|g|{let[mut x,mut y]=[0;2];while g.len()>x.max(y){if g[y][x]>62{y+=1}else{x+=1}}x+y}
