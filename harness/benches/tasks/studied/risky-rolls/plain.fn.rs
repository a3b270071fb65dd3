fn f(rolls: &[i32]) -> i32 {
    let mut score = 0;
    let mut i = 0;
    while i < rolls.len() {
        let roll = rolls[i];
        i += 1;
        if roll == 2 {
            continue;
        }
        match roll {
            1 => score = 0,
            6 => score = score * 2,
            _ => score = score + roll,
        }
    }
    score
}
