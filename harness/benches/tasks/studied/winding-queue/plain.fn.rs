fn f(place: usize, width: usize) -> usize {
    let row = place / width;
    let offset = place % width;
    if row % 2 == 0 {
        offset
    } else {
        width - 1 - offset
    }
}
