pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let most_people = [3, 40, 1000][pick(3) as usize];
    let seat_choices = [3, 19][pick(2) as usize];
    format!("{}, {}\n", 1 + pick(most_people), 2 + pick(seat_choices))
}
