pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let height = 1 + pick(12);
    let width = if height == 1 { 2 + pick(11) } else { 1 + pick(12) };
    let cells = height * width;
    let mut map = vec!['.'; cells as usize];
    let corners = pick(16) == 15;
    let start = if corners { 0 } else { pick(cells) };
    map[start as usize] = '@';
    if corners {
        map[cells as usize - 1] = '*';
    } else {
        let most = [1, 3, 6, cells][pick(4) as usize];
        for _ in 0..1 + pick(most) {
            map[((start + 1 + pick(cells - 1)) % cells) as usize] = '*';
        }
    }
    map.chunks(width as usize).map(|row| String::from_iter(row) + "\n").collect()
}
