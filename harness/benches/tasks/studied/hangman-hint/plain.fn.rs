fn f(phrase: &str) -> String {
    let mut words = Vec::new();
    for word in phrase.split(' ') {
        let mut hint = String::new();
        for (i, letter) in word.chars().enumerate() {
            let at_an_end = i == 0 || i == word.len() - 1;
            hint.push(if at_an_end { letter } else { '_' });
        }
        words.push(hint);
    }
    words.join(" ")
}
