//! What a score counts.

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// UTF-8 bytes
    #[default]
    Bytes,
    /// Unicode code points
    Chars,
}

impl Measure {
    pub const ALL: [Self; 2] = [Self::Bytes, Self::Chars];

    pub fn of(self, text: &str) -> usize {
        match self {
            Self::Bytes => text.len(),
            Self::Chars => text.chars().count(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bytes => "bytes",
            Self::Chars => "chars",
        }
    }
}
