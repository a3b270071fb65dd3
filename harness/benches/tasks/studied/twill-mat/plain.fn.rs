fn f(width: usize, height: usize) -> String {
    let mut rows = Vec::new();
    for y in 0..height {
        let mut row = String::new();
        for x in 0..width {
            row.push(if (x + y) % 4 < 2 { 'x' } else { 'o' });
        }
        rows.push(row);
    }
    rows.join("\n")
}
