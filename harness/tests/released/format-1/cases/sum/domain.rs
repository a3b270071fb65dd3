//! Every legal input, simplest first.

pub fn inputs() -> impl Iterator<Item = String> {
    (0..100).flat_map(|a| (0..100).map(move |b| format!("{a} {b}\n")))
}
