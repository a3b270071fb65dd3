use std::env;

fn main() {
    const DAY: u32 = 24 * 60;
    const NOON: u32 = 12 * 60;
    for time in env::args().skip(1) {
        let (hours, minutes) = time.split_once(':').unwrap();
        let hours: u32 = hours.parse().unwrap();
        let minutes: u32 = minutes.parse().unwrap();
        let now = hours * 60 + minutes;
        println!("{}", (NOON + DAY - now) % DAY);
    }
}
