fn f(rows: &[i32]) -> Vec<i32> {
    let mut widths = Vec::new();
    if rows.len() == 0 {
        return widths;
    }
    let mut count = 1;
    for i in 1..rows.len() {
        if rows[i] == rows[i - 1] {
            count += 1;
        } else {
            widths.push(count);
            count = 1;
        }
    }
    widths.push(count);
    return widths;
}
