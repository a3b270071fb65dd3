//! Words of 1 to 40 letters and digits, many of which end in a palindrome.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(25)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    // Few symbols make palindromes that overlap.
    let count = [1, 2, 2, 3, 20, 20][pick(6) as usize];
    let symbols: Vec<char> = (0..count).map(|_| ALPHABET[pick(62) as usize] as char).collect();
    let longest = [8, 8, 20, 40][pick(4) as usize];
    let mut word: Vec<char> =
        (0..1 + pick(longest)).map(|_| symbols[pick(count) as usize]).collect();
    let end = word.len() - pick(2) as usize;
    let start = end - pick(end as u64 + 1) as usize;
    let mirrored: Vec<char> = word[start..end].iter().rev().copied().collect();
    word.extend(mirrored);
    word.into_iter().take(40).collect()
}

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
