fn main() {
    const COUNT: usize = 100;
    let mut ways = vec![0u64; COUNT];
    ways[0] = 1;
    for part in 1..COUNT {
        for total in part..COUNT {
            ways[total] += ways[total - part];
        }
    }
    for count in ways {
        println!("{}", count);
    }
}
