fn f(word: &str) -> i32 {
    let mut position = 0;
    let mut clicks = 0;
    for letter in word.bytes() {
        let target = (letter - b'a') as i32;
        let distance = (target - position).abs();
        clicks += distance.min(26 - distance);
        position = target;
    }
    clicks
}
