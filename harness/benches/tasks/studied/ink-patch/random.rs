pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let (height, width) = (1 + pick(8), 1 + pick(8));
    let certain = pick(height * width);
    let rarity = [30, 8, 2][pick(3) as usize];
    let mut grid = String::new();
    for cell in 0..height * width {
        let inked = cell == certain || pick(rarity) == 1;
        grid.push(if inked { '#' } else { '.' });
        if cell % width == width - 1 {
            grid.push('\n');
        }
    }
    grid
}
