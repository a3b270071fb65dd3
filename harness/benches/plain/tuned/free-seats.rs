fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();

    let mut taken = [false; 12];
    for word in line.split_whitespace() {
        let seat: usize = word.parse().unwrap();
        if seat < 1 || seat > 12 {
            println!("There is no seat {}", seat);
            return;
        }
        taken[seat - 1] = true;
    }

    let mut free = 0;
    for i in 0..12 {
        if taken[i] == true {
            print!("[XX]");
        } else {
            print!("[{:2}]", i + 1);
            free = free + 1;
        }
        if i % 4 == 3 {
            println!();
        }
    }

    match free {
        0 => println!("The bus is full"),
        1 => println!("Only one seat left"),
        _ => println!("{} seats left", free),
    }
}
