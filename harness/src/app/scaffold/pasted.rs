//! The cases of a new puzzle, from a paste.

use anyhow::{Result, ensure};
use golf_judge::workspace::{PASTED_FILE, PastedFile, decode, separator_line};

/// A paste, as it is to be saved and as it will be read.
pub struct Pasted {
    pub bytes: Vec<u8>,
    pub file: PastedFile,
}

impl Pasted {
    /// Refuses a paste in which there is nothing to keep. `origin` names it until it is saved.
    pub fn new(
        mut bytes: Vec<u8>,
        origin: &str,
        separator: Option<&str>,
        puzzle: &str,
    ) -> Result<Self> {
        let mut text = decode(&bytes).map_err(|error| error.context(origin.to_owned()))?;
        ensure!(
            !text.trim().is_empty(),
            "{origin}: it holds no case; paste lines such as `[1, 2] -> 3`"
        );
        let path = format!("cases/{puzzle}/{PASTED_FILE}");
        let mut add = |line: &str| {
            text = format!("{}\n{line}\n", text.trim_end_matches('\n'));
            text.clone().into_bytes()
        };
        if let Some(separator) = separator {
            bytes = add(&separator_line(&separator.replace("\\t", "\t")));
        }
        let mut file = PastedFile::read(&bytes, &path)?;
        if let Some(line) = file.line_of_doubt() {
            bytes = add(line);
            file = PastedFile::read(&bytes, &path)?;
        }
        ensure!(
            file.paste.has_cases || !file.paste.cases.is_empty() || !file.paste.refusals.is_empty(),
            "{origin}: it holds no case; paste lines such as `[1, 2] -> 3`"
        );
        Ok(Self { bytes, file })
    }
}
