use std::io;

fn main() {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let mut cans: u64 = line.trim().parse().unwrap();
    let mut layers = 0;
    while cans >= (layers + 1) * (layers + 1) {
        layers += 1;
        cans -= layers * layers;
    }
    println!("{} {}", layers, cans);
}
