fn f(teams: u32) -> u32 {
    let mut remaining = teams;
    let mut byes = 0;
    while remaining > 1 {
        if remaining % 2 == 1 {
            byes += 1;
        }
        remaining = (remaining + 1) / 2;
    }
    byes
}
