//! Roman numerals from I to MMMCMXCIX, in their standard spelling.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(40)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let number = if pick(20) == 19 { [1, 3888, 3999][pick(3) as usize] } else { 1 + pick(3999) };
    let mut numeral = "M".repeat(number as usize / 1000);
    for (place, symbols) in [(100, ['C', 'D', 'M']), (10, ['X', 'L', 'C']), (1, ['I', 'V', 'X'])] {
        let shape = SHAPES[(number / place % 10) as usize];
        numeral.extend(shape.bytes().map(|index| symbols[usize::from(index - b'0')]));
    }
    numeral
}

/// Each digit, as indices into the symbols for one, five and ten of its place.
const SHAPES: [&str; 10] = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
