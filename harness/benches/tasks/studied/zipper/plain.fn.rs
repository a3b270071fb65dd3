fn f(rows: usize, open: usize) -> String {
    let mut lines = Vec::new();
    for row in 0..open {
        let indent = " ".repeat(row);
        let gap = " ".repeat(2 * (open - row) - 1);
        lines.push(format!("{}\\{}/", indent, gap));
    }
    for _ in open..rows {
        lines.push(format!("{}#", " ".repeat(open)));
    }
    lines.join("\n")
}
