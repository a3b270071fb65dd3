fn f(stones: &[usize]) -> bool {
    let mut farthest = 0;
    for (position, &jump) in stones.iter().enumerate() {
        if position > farthest {
            return false;
        }
        farthest = farthest.max(position + jump);
    }
    farthest >= stones.len()
}
