|a,b|while{print!{"{a:?}
"}0..3}.any(|i|a[i]!=b[i]&&(a[i]=((b[i]-a[i])*10%52-!a[i])%10)==()){}