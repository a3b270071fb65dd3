//: fn(&[&[u8]]) -> usize
|g|{let[mut x,mut y]=[0;2];while y<g.len()&&x<g[0].len(){if g[y][x]>62{y+=1}else{x+=1}}x+y}
