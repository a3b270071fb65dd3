fn f(receivers: &[usize]) -> usize {
    let mut holder = receivers[0];
    let mut handovers = 1;
    while holder != 0 {
        holder = receivers[holder];
        handovers += 1;
    }
    handovers
}
