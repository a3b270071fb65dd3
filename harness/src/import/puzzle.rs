//! What every format is read into, and the files that it becomes.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use bytesize::MIB;
use golf_judge::visible::visible;
use golf_judge::workspace::{
    Config, MAX_CONFIG, Workspace, check_name, parse_duration, parse_size,
};

use super::cases::{ForeignCase, Given};
use super::names::CaseNames;
use super::omission::Omission;
use super::settings::{Comparing, config_file};
use crate::app::scaffold::{Draft, is_taken};

#[derive(Default)]
pub struct Foreign {
    pub format: &'static str,
    pub title: Option<String>,
    pub url: Option<String>,
    /// In Markdown.
    pub statement: Option<String>,
    /// Lines for `puzzle.toml`, beside those that come from the other fields.
    pub settings: Vec<String>,
    pub verbatim: bool,
    pub seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub stack_mib: Option<f64>,
    pub output_mib: Option<f64>,
    pub cases: Vec<ForeignCase>,
    pub omissions: BTreeSet<Omission>,
}

/// What an import did.
pub struct Imported {
    pub name: String,
    /// The kind of source, such as "a Kattis package".
    pub format: &'static str,
    pub cases: usize,
    /// The lines set in `puzzle.toml`.
    pub settings: Vec<String>,
    pub omissions: Vec<Omission>,
    /// Whether it made the puzzle, rather than add to one.
    pub is_new: bool,
}

pub fn exists(workspace: &Workspace, name: &str) -> bool {
    is_taken(&workspace.root().join("cases").join(name))
}

/// Refuses a name that a new puzzle cannot have.
pub fn check_free(workspace: &Workspace, name: &str) -> Result<()> {
    check_name(name)?;
    if exists(workspace, name) {
        bail!("cases/{name}: it exists already; rename or remove it first");
    }
    Ok(())
}

/// Adds cases with free names to the puzzle `name`.
pub fn add_cases(
    workspace: &Workspace,
    name: &str,
    format: &'static str,
    cases: Vec<ForeignCase>,
) -> Result<Imported> {
    let (mut draft, count) = (Draft::default(), cases.len());
    draft_cases(&mut draft, name, cases)?;
    draft.write(workspace)?;
    Ok(Imported {
        name: name.into(),
        format,
        cases: count,
        settings: Vec::new(),
        omissions: Vec::new(),
        is_new: false,
    })
}

fn draft_cases(draft: &mut Draft, puzzle: &str, cases: Vec<ForeignCase>) -> Result<()> {
    for case in cases {
        let stem = format!("cases/{puzzle}/{}", case.name.display());
        match case.input {
            Given::Stdin(text) => draft.add(format!("{stem}.in"), text),
            Given::Arguments(list) => {
                draft.add(format!("{stem}.args"), serde_json::to_string_pretty(&list)? + "\n")
            }
        }
        draft.add(format!("{stem}.out"), case.output);
    }
    Ok(())
}

impl Foreign {
    /// Makes the puzzle `name`, whole or not at all.
    pub fn write(mut self, workspace: &Workspace, name: &str) -> Result<Imported> {
        check_free(workspace, name)?;
        let is_blank = |case: &ForeignCase| case.output.trim_ascii().is_empty();
        if !self.cases.is_empty() && self.cases.iter().all(is_blank) {
            self.omissions.insert(Omission::Outputs);
        }
        let mut names = CaseNames::default();
        self.cases.iter_mut().for_each(|case| case.name = names.give(&case.name).into());

        let (readme, limits) = (self.readme(name), self.limits());
        let Comparing { keys, tables } = Comparing::of(&self.cases);
        let verbatim = Vec::from_iter(self.verbatim.then(|| "verbatim = true".into()));
        let settings = [keys, self.settings, limits, verbatim].concat();
        let config = config_file(&settings, &tables, &self.omissions);
        ensure!(
            config.len() as u64 <= MAX_CONFIG.0,
            "cases/{name}/puzzle.toml would be larger than {MAX_CONFIG}; \
             put the cases that are compared alike into one group"
        );

        Config::parse(&config, &format!("cases/{name}/puzzle.toml, as it would be imported"))?;
        let (mut draft, cases) = (Draft::default(), self.cases.len());
        draft.add(format!("cases/{name}/README.md"), readme);
        draft.add(format!("cases/{name}/puzzle.toml"), config);
        draft_cases(&mut draft, name, self.cases)?;
        draft.write_puzzle(workspace, name)?;
        Ok(Imported {
            name: name.into(),
            format: self.format,
            cases,
            settings: [settings, tables].concat(),
            omissions: self.omissions.into_iter().collect(),
            is_new: true,
        })
    }

    fn readme(&mut self, name: &str) -> String {
        let title = self.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(name);
        let mut text = format!("# {}\n\n", markdown_line(title));
        match self.url.as_deref().map(str::trim) {
            None | Some("") => {}
            Some(url) if is_web_address(url) => text += &format!("Source: <{url}>\n\n"),
            Some(_) => drop(self.omissions.insert(Omission::Link)),
        }
        text + self.statement.as_deref().unwrap_or("TODO: write the statement.").trim() + "\n"
    }

    fn limits(&mut self) -> Vec<String> {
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
            ("stack", size(self.stack_mib), is_size),
            ("output", size(self.output_mib), is_size),
        ];
        let mut settings = Vec::new();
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

/// One line that Markdown shows as it is.
pub fn markdown_line(text: &str) -> String {
    markdown_text(&visible(text.split_whitespace().collect::<Vec<_>>().join(" ")))
}

pub fn markdown_text(text: &str) -> String {
    let escaped = |c| r"\`*_[]<>&#~$".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escaped).collect()
}

pub fn is_web_address(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains([' ', '<', '>'])
        && visible(url) == url
}
