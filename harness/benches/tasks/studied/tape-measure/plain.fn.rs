fn f(from: u32, to: u32) -> String {
    let mut marks = String::new();
    for position in from..=to {
        if position % 10 == 0 {
            marks.push('|');
        } else if position % 5 == 0 {
            marks.push(':');
        } else {
            marks.push('.');
        }
    }
    marks
}
