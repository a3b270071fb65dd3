fn f(values: &[usize], limit: usize) -> Vec<usize> {
    let mut kept = Vec::new();
    for &value in values {
        let copies = kept.iter().filter(|&&other| other == value).count();
        if copies < limit {
            kept.push(value);
        }
    }
    kept
}
