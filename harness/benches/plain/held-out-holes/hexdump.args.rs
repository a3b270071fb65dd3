fn main() {
    for text in std::env::args().skip(1) {
        for (row, chunk) in text.as_bytes().chunks(16).enumerate() {
            let mut hex = String::new();
            let mut shown = String::new();
            for (index, &byte) in chunk.iter().enumerate() {
                hex += &format!("{:02x}", byte);
                if index % 2 == 1 {
                    hex.push(' ');
                }
                shown.push(if byte == b'\n' { '.' } else { byte as char });
            }
            println!("{:08x}: {:<40} {}", row * 16, hex, shown);
        }
        println!();
    }
}
