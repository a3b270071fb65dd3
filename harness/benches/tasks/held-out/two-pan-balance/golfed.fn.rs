//: fn(&[i32], i32) -> bool
|a,t|(0..2187).any(|mut m|a.iter().fold(t,|t,x|{m/=3;t+m%3*x-x})==0)
