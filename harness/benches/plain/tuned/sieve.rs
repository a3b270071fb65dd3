const LIMIT: usize = 300;

fn main() {
    let mut is_composite = vec![false; LIMIT + 1];
    for i in 2..=LIMIT {
        if is_composite[i] {
            continue;
        }
        let mut multiple = i * 2;
        while multiple <= LIMIT {
            is_composite[multiple] = true;
            multiple += i;
        }
    }
    for i in 2..=LIMIT {
        if is_composite[i] {
            println!("{}", i);
        }
    }
}
