fn f(poured: &[u32], capacity: u32) -> Vec<u32> {
    let mut levels = Vec::new();
    let mut spilled = 0;
    for &amount in poured {
        let total = amount + spilled;
        let kept = total.min(capacity);
        levels.push(kept);
        spilled = total - kept;
    }
    levels
}
