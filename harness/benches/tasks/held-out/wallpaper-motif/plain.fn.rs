fn f(strip: &str) -> usize {
    let letters: Vec<char> = strip.chars().collect();
    for length in 1..letters.len() {
        if (0..letters.len()).all(|index| letters[index] == letters[index % length]) {
            return length;
        }
    }
    letters.len()
}
