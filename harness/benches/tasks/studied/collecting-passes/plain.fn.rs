fn f(cards: &[usize]) -> usize {
    let mut wanted = 1;
    let mut passes = 0;
    while wanted <= cards.len() {
        passes += 1;
        for &card in cards {
            if card == wanted {
                wanted += 1;
            }
        }
    }
    passes
}
