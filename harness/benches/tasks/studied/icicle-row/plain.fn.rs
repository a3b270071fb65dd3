fn f(lengths: &[usize]) -> String {
    let mut picture = "=".repeat(lengths.len());
    let longest = *lengths.iter().max().unwrap();
    for depth in 1..=longest {
        picture.push('\n');
        for &length in lengths {
            picture.push(if depth < length {
                '|'
            } else if depth == length {
                'V'
            } else {
                ' '
            });
        }
    }
    picture
}
