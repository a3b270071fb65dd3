fn main() {
    let mut sequence: Vec<usize> = vec![1, 3, 3, 3];
    let mut index = 2;
    while sequence.len() < 400 {
        let value = if index % 2 == 0 { 1 } else { 3 };
        for _ in 0..sequence[index] {
            sequence.push(value);
        }
        index += 1;
    }
    let words: Vec<String> = sequence.iter().take(400).map(|n| n.to_string()).collect();
    println!("{}", words.join(" "));
}
