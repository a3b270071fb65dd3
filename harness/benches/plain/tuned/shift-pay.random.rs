//! HH:MM-HH:MM, often about zero or eight hours long. Some have a field out of range or no end.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let start = pick(1440);
    let length = [1439 + pick(3), 479 + pick(3), pick(1440), pick(1440)][pick(4) as usize];
    let end = (start + length) % 1440;
    let mut fields = [start / 60, start % 60, end / 60, end % 60];
    if pick(5) == 0 {
        let index = pick(4) as usize;
        fields[index] = [23, 59][index % 2] + pick(3);
    }
    let [a, b, c, d] = fields;
    if pick(15) == 0 { format!("{a:02}:{b:02}\n") } else { format!("{a:02}:{b:02}-{c:02}:{d:02}\n") }
}
