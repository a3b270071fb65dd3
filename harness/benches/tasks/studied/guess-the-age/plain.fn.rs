fn f(guesses: &[i32], ages: &[i32]) -> i32 {
    let mut score = 0;
    for i in 0..guesses.len() {
        let error = (guesses[i] - ages[i]).abs();
        let points = match error {
            0 => 5,
            1 => 2,
            2 => 1,
            _ => 0,
        };
        score += points;
    }
    score
}
