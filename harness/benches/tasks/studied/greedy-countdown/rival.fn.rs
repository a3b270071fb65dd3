//: fn(i32) -> i32
|mut n|{let mut c=0;while n>0{n-=(n%10).max(n/10%10).max(1);c+=1}c}
