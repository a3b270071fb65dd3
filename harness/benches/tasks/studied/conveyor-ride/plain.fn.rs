fn f(rows: &[&str]) -> usize {
    let (mut row, mut column) = (0, 0);
    let mut moves = 0;
    while row < rows.len() && column < rows[0].len() {
        if rows[row].as_bytes()[column] == b'>' {
            column += 1;
        } else {
            row += 1;
        }
        moves += 1;
    }
    moves
}
