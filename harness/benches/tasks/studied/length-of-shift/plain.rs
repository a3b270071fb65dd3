fn minutes(time: &str) -> i32 {
    let (hour, minute) = time.split_once(':').unwrap();
    hour.parse::<i32>().unwrap() * 60 + minute.parse::<i32>().unwrap()
}

fn main() {
    for shift in std::env::args().skip(1) {
        let (start, end) = shift.split_once('-').unwrap();
        let length = (minutes(end) - minutes(start)).rem_euclid(24 * 60);
        println!("{length}");
    }
}
