use std::env;

fn suffix(number: u32) -> &'static str {
    if (11..=13).contains(&(number % 100)) {
        return "th";
    }
    match number % 10 {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    for argument in &arguments {
        let number: u32 = argument.parse().expect("a number");
        println!("{}{}", number, suffix(number));
    }
}
