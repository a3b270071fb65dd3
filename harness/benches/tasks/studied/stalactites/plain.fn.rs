fn f(lengths: &[u32]) -> String {
    let longest = *lengths.iter().max().unwrap();
    let mut rows = Vec::new();
    for depth in 1..=longest {
        let mut row = String::new();
        for &length in lengths {
            if depth < length {
                row.push('!');
            } else if depth == length {
                row.push('V');
            } else {
                row.push(' ');
            }
        }
        rows.push(row.trim_end().to_string());
    }
    rows.join("\n")
}
