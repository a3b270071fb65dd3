use std::env;

fn main() {
    let compass = ['N', 'E', 'S', 'W'];
    for orders in env::args().skip(1) {
        let mut heading = 0;
        for order in orders.chars() {
            let quarters = match order {
                'R' => 1,
                'U' => 2,
                _ => 3,
            };
            heading = (heading + quarters) % 4;
        }
        println!("{}", compass[heading]);
    }
}
