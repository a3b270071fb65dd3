pub fn nearest(input: &str, expected: &str, output: &str) -> String {
    if input.split_whitespace().any(|word| word == output.trim()) { output } else { expected }.into()
}
