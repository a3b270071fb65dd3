//! Commands to paste into a POSIX shell, exact whatever the names and inputs in them hold.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use crate::report::Failure;
use crate::session::long_inputs;
use crate::visible::{is_printable, visible};
use crate::workspace::{Site, survives_saving};

/// What goes into a command that repeats a failure.
pub struct RerunHint {
    /// How the user calls `golf`.
    pub golf: PathBuf,
    /// The value of `-C`.
    pub directory: Option<PathBuf>,
    pub follows_links: bool,
    pub site: Option<Site>,
}

impl Default for RerunHint {
    fn default() -> Self {
        Self { golf: "golf".into(), directory: None, follows_links: false, site: None }
    }
}

impl RerunHint {
    pub(super) fn command(&self, selector: &str, failure: &Failure) -> String {
        let input = failure.input.as_bytes();
        // One `.rs` is dropped from a selector.
        let ending = if selector.to_lowercase().ends_with(".rs") { ".rs" } else { "" };
        let selector = format!("{selector}{ending}");
        let run = |flags: &[&str]| self.golf(&["run"], Some(&selector), flags);
        let arguments = match (&failure.argument, &failure.case) {
            (Some(argument), _) => Some(std::slice::from_ref(argument)),
            (None, case) => failure.args.as_deref().filter(|_| case.is_none()),
        };
        match &failure.case {
            _ if !failure.has_input() => self.golf(&["check"], Some(&selector), &[]),
            _ if let Some(arguments) = arguments => {
                let words = Vec::from_iter(arguments.iter().map(|it| argument(it.as_bytes())));
                let dashes = if selector.starts_with('-') { "" } else { " --" };
                format!("{}{dashes} {}", run(&[]), words.join(" "))
            }
            Some(case) if case.starts_with('-') => run(&[&format!("--case={case}")]),
            Some(case) => run(&["--case", case]),
            None if let Some(id) = long_inputs::id(input) => run(&["--saved", &id]),
            None if survives_saving(input) => format!("{} | {}", printf(input), run(&[])),
            None => format!("{} | {}", printf(input), run(&["--verbatim"])),
        }
    }

    /// `golf COMMAND... NAME FLAGS...`, or with the name last if it looks like a flag.
    pub fn golf(&self, command: &[&str], name: Option<&str>, flags: &[&str]) -> String {
        let mut words = vec![quote(self.golf.as_os_str().as_bytes())];
        if let Some(directory) = self.directory.as_ref().map(|path| path.as_os_str().as_bytes()) {
            let start: &[u8] = if directory.starts_with(b"-") { b"./" } else { b"" };
            words.extend(["-C".into(), quote(&[start, directory].concat())]);
        }
        let mut rest = flags.to_vec();
        rest.extend(self.follows_links.then_some("--follow-links"));
        rest.extend(self.site.iter().flat_map(|site| ["--site", site.name()]));
        match name {
            Some(name) if name.starts_with('-') => rest.extend(["--", name]),
            Some(name) => rest.insert(0, name),
            None => {}
        }
        words.extend(command.iter().chain(&rest).map(|word| quote(word.as_bytes())));
        words.join(" ")
    }
}

/// A flag or a name as one word, safe to print as well.
pub fn quote(word: &[u8]) -> String {
    let shown = visible(word);
    if !word.is_empty() && word.iter().all(|c| c.is_ascii_alphanumeric() || b"-_./=".contains(c)) {
        shown
    } else if shown.as_bytes() == word {
        format!("'{}'", shown.replace('\'', r"'\''"))
    } else {
        // `$()` drops final newlines. A slash shields them, and golf ignores it after any name.
        let shield: &[u8] = if word.ends_with(b"\n") { b"/" } else { b"" };
        format!("\"$({})\"", printf(&[word, shield].concat()))
    }
}

/// An argument as one word. The shell must know `$'…'` only for one that ends in a newline.
fn argument(word: &[u8]) -> String {
    if !word.ends_with(b"\n") {
        return quote(word);
    }
    format!("$'{}'", word.escape_ascii())
}

/// A command that prints exactly `bytes`.
fn printf(bytes: &[u8]) -> String {
    let octal = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\{byte:03o}")).collect::<String>();
    let mut format = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\n' => format += r"\n",
                '%' => format += "%%",
                '-' if format.is_empty() => format += &octal(b"-"),
                _ if is_printable(c) && !"'\\#!".contains(c) => format.push(c),
                _ => format += &octal(c.to_string().as_bytes()),
            }
        }
        format += &octal(chunk.invalid());
    }
    format!("printf '{format}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed_by(script: &str) -> Vec<u8> {
        assert_eq!(visible(script), script);
        std::process::Command::new("sh").args(["-c", script]).output().unwrap().stdout
    }

    #[test]
    fn a_shell_reads_back_exactly_what_was_quoted() {
        let words = ["my sol (1)", "it's $(x) `y`", "-n 100% \\n\u{1b}1\u{202e}é", "a\n##[b]"];
        for word in words.map(str::as_bytes).into_iter().chain([&b"caf\xe9"[..]]) {
            assert_eq!(printed_by(&format!("printf %s {}", quote(word))), word);
        }
    }

    #[test]
    fn any_bytes_can_be_piped() {
        let mut bytes: Vec<u8> = (0..=255).cycle().take(1024).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut bytes);
        assert_eq!(printed_by(&printf(&bytes)), bytes);
    }
}
