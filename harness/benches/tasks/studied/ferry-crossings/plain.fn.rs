fn f(people: u32, seats: u32) -> u32 {
    let mut waiting = people;
    let mut crossings = 1;
    while waiting > seats {
        waiting -= seats - 1;
        crossings += 2;
    }
    crossings
}
