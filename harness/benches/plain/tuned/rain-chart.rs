use std::io;

fn main() {
    let mut input = String::new();
    io::stdin().read_line(&mut input).expect("Failed to read line");
    let parts: Vec<&str> = input.trim().split(' ').collect();

    let spring: usize = parts[0].parse().unwrap();
    let summer: usize = parts[1].parse().unwrap();
    let autumn: usize = parts[2].parse().unwrap();
    let winter: usize = parts[3].parse().unwrap();

    if spring + summer + autumn + winter == 0 {
        println!("No rain this year");
        return;
    }

    println!("       +{}+", "-".repeat(20));
    println!("Spring |{:<20}| {:>3} mm", "#".repeat(spring / 10), spring);
    println!("Summer |{:<20}| {:>3} mm", "#".repeat(summer / 10), summer);
    println!("Autumn |{:<20}| {:>3} mm", "#".repeat(autumn / 10), autumn);
    println!("Winter |{:<20}| {:>3} mm", "#".repeat(winter / 10), winter);
    println!("       +{}+", "-".repeat(20));
}
