//! What every format is read into, and the files that it becomes.

use std::collections::BTreeSet;

use bytesize::MIB;

use super::cases::ForeignCase;
use super::names::Names;
use super::{Imported, Omission};
use crate::app::scaffold::{COMMENTED_CONFIG, Draft};
use crate::visible::visible;
use crate::workspace::{Config, parse_duration, parse_size};

#[derive(Default)]
pub struct Foreign {
    pub format: &'static str,
    pub title: Option<String>,
    pub url: Option<String>,
    /// In Markdown.
    pub statement: Option<String>,
    /// A value for the key `compare`.
    pub compare: Option<&'static str>,
    pub seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub output_mib: Option<f64>,
    pub cases: Vec<ForeignCase>,
    pub omissions: BTreeSet<Omission>,
}

impl Foreign {
    pub fn into_draft(mut self, name: &str, verbatim: bool) -> (Draft, Imported) {
        if self.cases.iter().all(|case| case.output.trim_ascii().is_empty()) {
            self.omissions.insert(Omission::Outputs);
        }
        let readme = self.readme(name);
        let mut settings = self.settings();
        settings.extend(verbatim.then(|| "verbatim = true".into()));

        let mut draft = Draft::default();
        draft.add(format!("cases/{name}/README.md"), readme);
        draft.add(format!("cases/{name}/puzzle.toml"), config(&settings, &self.omissions));
        let (cases, mut names) = (self.cases.len(), Names::default());
        for case in self.cases {
            let stem = format!("cases/{name}/{}", names.give(&case.name));
            draft.add(format!("{stem}.in"), case.input);
            draft.add(format!("{stem}.out"), case.output);
        }
        let omissions = self.omissions.into_iter().collect();
        (draft, Imported { format: self.format, cases, settings, omissions })
    }

    fn readme(&mut self, name: &str) -> String {
        let title = self.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(name);
        let mut text = format!("# {}\n\n", markdown_text(title));
        match self.url.as_deref().map(str::trim) {
            None | Some("") => {}
            Some(url) if is_web_address(url) => text += &format!("Source: <{url}>\n\n"),
            Some(_) => drop(self.omissions.insert(Omission::Link)),
        }
        text + self.statement.as_deref().unwrap_or("TODO: write the statement.").trim() + "\n"
    }

    fn settings(&mut self) -> Vec<String> {
        // No answer could pass a case whose right output is over the limit.
        let longest = self.cases.iter().map(|case| case.output.len()).max().unwrap_or(0) as f64;
        let allowed = self.output_mib.map_or(Config::default().output as f64, |n| n * MIB as f64);
        if longest > allowed {
            self.output_mib = Some((2.0 * longest / MIB as f64).ceil());
        }
        let time = self.seconds.map(|seconds| format!("{}ms", (seconds * 1000.0).round()));
        let size = |mib: Option<f64>| mib.map(|mib| format!("{mib}MiB"));
        let is_time: fn(&str) -> bool = |value| parse_duration(value).is_ok();
        let is_size: fn(&str) -> bool = |value| parse_size(value).is_ok();
        let limits = [
            ("timeout", time, is_time),
            ("memory", size(self.memory_mib), is_size),
            ("output", size(self.output_mib), is_size),
        ];
        let mut settings = Vec::from_iter(self.compare.map(|how| format!("compare = \"{how}\"")));
        for (key, value, is_usable) in limits {
            match value {
                Some(value) if is_usable(&value) => settings.push(format!("{key} = \"{value}\"")),
                Some(value) => drop(self.omissions.insert(Omission::Limit(key, value))),
                None => {}
            }
        }
        settings
    }
}

/// The commented template with `settings` in their places, under a record of the omissions.
fn config(settings: &[String], omissions: &BTreeSet<Omission>) -> String {
    let remark = |omission| format!("## Not carried over: {}.\n", visible(format!("{omission}")));
    let mut text: String = omissions.iter().map(remark).collect();
    text += if omissions.is_empty() { "" } else { "\n" };
    for line in COMMENTED_CONFIG.lines() {
        let key = line.strip_prefix("# ").and_then(|line| line.split_inclusive('=').next());
        let setting = key.and_then(|key| settings.iter().find(|setting| setting.starts_with(key)));
        text += setting.map_or(line, String::as_str);
        text += "\n";
    }
    text
}

/// One line that Markdown shows as it is.
fn markdown_text(text: &str) -> String {
    let line = visible(text.split_whitespace().collect::<Vec<_>>().join(" "));
    let escaped = |c| r"\`*_[]<>&#~$".contains(c).then_some('\\').into_iter().chain([c]);
    line.chars().flat_map(escaped).collect()
}

fn is_web_address(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains([' ', '<', '>'])
        && visible(url) == url
}
