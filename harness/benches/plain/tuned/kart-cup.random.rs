//! Three places from 1 to 8, often equal.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let usual = 1 + pick(8);
    let places: Vec<String> = (0..3).map(|_| if pick(2) == 0 { usual } else { 1 + pick(8) }.to_string()).collect();
    places.join(",") + "\n"
}
