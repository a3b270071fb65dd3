fn f(minutes: u32) -> u32 {
    if minutes <= 15 {
        return 0;
    }
    let hours = minutes.div_ceil(60);
    (hours * 3).min(20)
}
