fn main() {
    for sentence in std::env::args().skip(1) {
        let words: Vec<&str> = sentence.split(' ').collect();
        let longest = words.iter().map(|word| word.len()).max().unwrap();
        let mut columns = Vec::new();
        for index in 0..longest {
            let column: String = words.iter().filter_map(|word| word.chars().nth(index)).collect();
            columns.push(column);
        }
        println!("{}", columns.join(" "));
    }
}
