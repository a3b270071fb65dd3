fn main() {
    let mut found = 0;
    let mut number = 1;
    while found < 80 {
        let mut square_free = true;
        for root in 2..=number {
            if number % (root * root) == 0 {
                square_free = false;
                break;
            }
        }
        if square_free {
            println!("{}", number);
            found += 1;
        }
        number += 1;
    }
}
