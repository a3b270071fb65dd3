//: fn(&[usize]) -> usize
|a|{let[mut i,mut n]=[0;2];while{i=a[i];n+=1;i>0}{}n}
