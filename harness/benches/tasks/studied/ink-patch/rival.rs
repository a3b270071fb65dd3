fn main(){let[mut l,mut r,mut t,mut b]=[9,0,9,0];for(s,y)in std::io::stdin().lines().zip(0..){for(x,_)in s.unwrap().match_indices("#"){l=x.min(l);r=x;t=t.min(y);b=y}}print!("{}",(r-l+1)*(b-t+1))}
