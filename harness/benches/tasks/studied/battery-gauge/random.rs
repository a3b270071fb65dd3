pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    format!("{}\n", pick(101))
}
