pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let rows = 2 + pick(19);
    let open = pick(rows + 1);
    format!("{rows}, {open}\n")
}
