use std::io;

fn main() {
    let mut start = (0, 0);
    let mut coins = Vec::new();
    for (y, line) in io::stdin().lines().enumerate() {
        for (x, cell) in line.unwrap().chars().enumerate() {
            match cell {
                '@' => start = (x, y),
                '*' => coins.push((x, y)),
                _ => {}
            }
        }
    }
    let distances = coins.iter().map(|&(x, y)| x.abs_diff(start.0) + y.abs_diff(start.1));
    println!("{}", distances.min().unwrap());
}
