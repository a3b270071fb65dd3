fn main() {
    for name in std::env::args().skip(1) {
        let words: Vec<&str> = name.split(' ').collect();
        let (surname, given) = words.split_last().unwrap();
        let mut plate = String::new();
        for word in given {
            plate.push_str(&word[..1]);
            plate.push('.');
        }
        plate.push_str(surname);
        println!("{plate}");
    }
}
