fn f(width: usize, height: usize) -> String {
    let mut rows = Vec::new();
    for row in 0..height {
        let pattern = if row % 2 == 0 { "___|" } else { "_|__" };
        let course: String = pattern.chars().cycle().take(width).collect();
        rows.push(course);
    }
    rows.join("\n")
}
