//! 1 to 6 pages or ranges within 1 to 300. Ranges may overlap or run backwards.

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let items: Vec<String> = (0..1 + pick(6))
        .map(|_| {
            let base = [1, 1, 90, 245, 281, 1 + pick(281)][pick(6) as usize];
            let (first, last) = (base + pick(20), base + pick(20));
            if pick(3) == 0 { first.to_string() } else { format!("{first}-{last}") }
        })
        .collect();
    items.join(",") + "\n"
}
