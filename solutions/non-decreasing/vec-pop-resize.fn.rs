|d|{let mut v=vec![-1];while let Some(c)=v.pop(){c<9&&v.resize(d,c+1)>print!("{v:?}
");}}