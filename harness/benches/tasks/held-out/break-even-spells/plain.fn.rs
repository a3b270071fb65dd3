fn f(profits: &[i32]) -> usize {
    let mut spells = 0;
    for start in 0..profits.len() {
        let mut total = 0;
        for end in start..profits.len() {
            total += profits[end];
            if total == 0 {
                spells += 1;
            }
        }
    }
    spells
}
