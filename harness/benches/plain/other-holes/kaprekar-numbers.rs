fn is_kaprekar(n: u64) -> bool {
    let square = n * n;
    let mut power = 10;
    while power <= square * 10 {
        let left = square / power;
        let right = square % power;
        if right > 0 && left + right == n {
            return true;
        }
        power *= 10;
    }
    false
}

fn main() {
    for number in 1..=25_000_000 {
        if is_kaprekar(number) {
            println!("{}", number);
        }
    }
}
