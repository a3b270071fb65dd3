fn f(height: u32, percent: u32) -> Vec<u32> {
    let mut bounces = Vec::new();
    let mut next = height * percent / 100;
    while next > 0 {
        bounces.push(next);
        next = next * percent / 100;
    }
    bounces
}
