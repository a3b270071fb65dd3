pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    format!("{}, {}\n", 1 + pick(40), 1 + pick(10))
}
