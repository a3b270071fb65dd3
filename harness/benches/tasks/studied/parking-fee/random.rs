pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let minutes = match pick(4) {
        0 => pick(31),
        1 => (60 * pick(25) + pick(3)).clamp(1, 1441) - 1,
        2 => pick(421),
        _ => pick(1441),
    };
    format!("{minutes}\n")
}
