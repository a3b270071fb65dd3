fn f(percent: usize) -> String {
    let cells = 8;
    let filled = percent * cells / 100;
    let edge = format!("+{}+", "-".repeat(cells));
    let charge = "#".repeat(filled);
    let empty = " ".repeat(cells - filled);
    format!("{edge}\n|{charge}{empty}|]\n{edge}")
}
