fn f(month: usize, day: u32) -> u32 {
    let lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let mut days = lengths[month - 1] - day;
    if month % 2 == 1 {
        days += lengths[month];
    }
    days
}
