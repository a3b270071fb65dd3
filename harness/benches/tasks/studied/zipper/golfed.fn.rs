//: fn(usize, usize)
|n,k|for i in 0..n{if i<k{print!("{:i$}\\{0:1$}/
","",2*(k-i)-1)}else{print!("{:k$}#
","")}}
