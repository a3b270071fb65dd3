fn f(word: &str) -> String {
    let mut vowels: Vec<char> = word.chars().filter(|&letter| "aeiou".contains(letter)).collect();
    if !vowels.is_empty() {
        vowels.rotate_right(1);
    }
    let mut result = String::new();
    let mut next = 0;
    for letter in word.chars() {
        if "aeiou".contains(letter) {
            result.push(vowels[next]);
            next += 1;
        } else {
            result.push(letter);
        }
    }
    result
}
