fn is_filled(mut x: u32, mut y: u32) -> bool {
    while x > 0 || y > 0 {
        if x % 3 == 1 && y % 3 == 1 {
            return false;
        }
        x /= 3;
        y /= 3;
    }
    true
}

fn main() {
    for y in 0..27 {
        let line: String = (0..27).map(|x| if is_filled(x, y) { '#' } else { ' ' }).collect();
        println!("{}", line.trim_end());
    }
}
