//: fn(&mut [u8])
|a|for i in 0..a.len(){let mut j=i;while a[i]<1{j+=1;a[i]=a[j].min(a[i-1])}}
