//! The flags that each golf site gives the compiler, and a puzzle's choice among them.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::tokens::{Kind, code_tokens};

/// An edition, as the flag that chooses it.
pub type Edition = &'static str;

pub(super) const EDITIONS: [Edition; 4] =
    ["--edition=2015", "--edition=2018", "--edition=2021", "--edition=2024"];

/// Whose compiler flags to use. Ours are code.golf's.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub enum Site {
    #[default]
    CodeGolf,
    ByteHeist,
    Ato,
}

impl Site {
    pub const ALL: [Self; 3] = [Self::CodeGolf, Self::ByteHeist, Self::Ato];

    pub fn name(self) -> &'static str {
        match self {
            Self::CodeGolf => "code.golf",
            Self::ByteHeist => "byte-heist",
            Self::Ato => "ato",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::CodeGolf => "--edition=2024 -O: overflow wraps",
            Self::ByteHeist => "--edition=2024: overflow panics",
            Self::Ato => "No flags: edition 2015, and overflow panics",
        }
    }
}

/// How the paths start that an answer can open here, and not on code.golf.
const MISSING_FILES: [&str; 5] =
    ["/dev/stdin\"", "/dev/stdout\"", "/dev/fd/1\"", "/dev/fd/{", "/proc/self/fd/1\""];

/// Why code.golf would not take `source`, whatever it does.
pub fn unfit_for_a_hole(source: &str) -> Option<&'static str> {
    if source.contains('\0') {
        return Some("code.golf takes no source that holds a NUL byte; write it as `\\0`");
    }
    let texts = code_tokens(source).into_iter().filter(|token| token.kind == Kind::Text);
    let mut paths = texts.map(|token| token.text.trim_start_matches(['b', 'c', 'r', '#', '"']));
    if paths.any(|path| MISSING_FILES.iter().any(|missing| path.starts_with(missing))) {
        return Some(
            "code.golf has no /dev/stdin or /dev/stdout, and refuses to open descriptor 1 again; use `print!`",
        );
    }
    (source.len() >= 128 << 10).then_some("code.golf takes no source of 128 KiB or more")
}

/// What answers are built with.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct CompilerFlags {
    pub site: Site,
    /// `None` for the site's own.
    edition: Option<Edition>,
}

impl CompilerFlags {
    pub fn new(site: Site, edition: Option<Edition>) -> Self {
        let own = Self { site, edition: None }.args().first().copied().unwrap_or(EDITIONS[0]);
        Self { site, edition: edition.filter(|&edition| edition != own) }
    }

    /// Such as `2024`.
    pub fn edition(self) -> &'static str {
        let flag = self.args().into_iter().find(|flag| EDITIONS.contains(flag));
        flag.unwrap_or(EDITIONS[0]).trim_start_matches("--edition=")
    }

    pub fn args(self) -> Vec<&'static str> {
        let edition = self.edition.or((self.site != Site::Ato).then_some("--edition=2024"));
        edition.into_iter().chain((self.site == Site::CodeGolf).then_some("-O")).collect()
    }
}

/// Such as `ato, edition 2021`.
impl fmt::Display for CompilerFlags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.site.name())?;
        self.edition.map_or(Ok(()), |flag| f.write_str(&flag.replace("--edition=", ", edition ")))
    }
}

impl Serialize for CompilerFlags {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("CompilerFlags", 2)?;
        fields.serialize_field("site", self.site.name())?;
        fields.serialize_field("flags", &self.args())?;
        fields.end()
    }
}
