fn f(first: u32, second: u32) -> bool {
    let winner = first.max(second);
    let loser = first.min(second);
    if loser <= 9 {
        winner == 11
    } else {
        winner == loser + 2
    }
}
