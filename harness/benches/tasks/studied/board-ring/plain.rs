fn main() {
    for square in std::env::args().skip(1) {
        let bytes = square.as_bytes();
        let file = bytes[0] - b'a';
        let rank = bytes[1] - b'1';
        let ring = file.min(7 - file).min(rank).min(7 - rank);
        println!("{ring}");
    }
}
