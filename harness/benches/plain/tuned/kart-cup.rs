use std::collections::HashSet;

fn points(place: i32) -> i32 {
    match place {
        1 => 12,
        2 => 9,
        3 => 7,
        4 => 4,
        5 => 2,
        _ => 0,
    }
}

fn main() {
    let mut buffer = String::new();
    std::io::stdin().read_line(&mut buffer).unwrap();
    let places: Vec<i32> = buffer.trim().split(",").map(|x| x.parse().unwrap()).collect();

    let race1 = points(places[0]);
    let race2 = points(places[1]);
    let race3 = points(places[2]) * 2; // the final counts double
    let mut total = race1 + race2 + race3;

    println!("{:.<12}{:.>4}", "Harbour", race1);
    println!("{:.<12}{:.>4}", "Quarry", race2);
    println!("{:.<12}{:.>4}", "Volcano", race3);

    let mut different = HashSet::new();
    different.insert(places[0]);
    different.insert(places[1]);
    different.insert(places[2]);
    if different.len() == 1 {
        println!("{:.<12}{:.>4}", "Steady", 5);
        total += 5;
    }
    println!("{:.<12}{:.>4}", "Total", total);
}
