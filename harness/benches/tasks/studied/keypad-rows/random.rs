pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let length = 1 + pick(20);
    let choices = [1, 2, 4, 10, 10][pick(5) as usize];
    let low = pick(10);
    let digits: String = (0..length).map(|_| (b'0' + ((low + pick(choices)) % 10) as u8) as char).collect();
    format!("{digits}\n")
}
