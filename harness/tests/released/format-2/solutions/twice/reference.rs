fn main() { println!("{}", 2 * std::io::read_to_string(std::io::stdin()).unwrap().trim().parse::<u32>().unwrap()) }
