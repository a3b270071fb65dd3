fn f(lamps: &[u32]) -> u32 {
    let mut start = lamps[0];
    let mut widest = 0;
    for pair in lamps.windows(2) {
        let gap = pair[1] - pair[0];
        if gap > widest {
            widest = gap;
            start = pair[0];
        }
    }
    start
}
