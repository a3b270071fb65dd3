fn f(distance: u32) -> u32 {
    let mut clicks = 0;
    let mut turns = distance;
    while turns > 0 {
        clicks += turns;
        turns /= 10;
    }
    clicks
}
