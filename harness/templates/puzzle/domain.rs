//! Every legal input, simplest first. `golf check` samples them and `golf prove` runs them all.

/// For two digits on a line:
/// `(0..10).flat_map(|a| (0..10).map(move |b| format!("{a} {b}\n")))`
pub fn inputs() -> impl Iterator<Item = String> {
    std::iter::once("TODO: write `inputs` in domain.rs\n".into())
}
