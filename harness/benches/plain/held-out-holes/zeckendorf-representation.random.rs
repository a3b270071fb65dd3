//! Numbers from 1 to 2^31 - 1, of every size, and some beside a Fibonacci number.

pub fn args(pick: &mut dyn FnMut(u64) -> u64) -> Vec<String> {
    (0..1 + pick(20)).map(|_| item(pick)).collect()
}

fn item(pick: &mut dyn FnMut(u64) -> u64) -> String {
    const LARGEST: u64 = (1 << 31) - 1;
    let number = match pick(16) {
        0..5 => {
            let bits = 1 + pick(30);
            1 + pick(1 << bits)
        }
        5..11 => 1 + pick(LARGEST),
        11..15 => {
            let (_, fibonacci) = (0..pick(44)).fold((1, 2), |(a, b), _| (b, a + b));
            fibonacci - 1 + pick(3)
        }
        _ => LARGEST - pick(3),
    };
    number.to_string()
}
