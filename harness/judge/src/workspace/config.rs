//! `puzzle.toml`.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use golf_compare::{Compare, Comparison, Leeway, LetterCase, OneOf, Tolerance};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::de::DeTable;

use super::comparing::CaseKeys;
use super::convention::{CountsFrom, Truth};
use super::setting::{duration, edition, measure, site, size, some_duration, stack, text};
use super::site::Edition;
use super::{CompilerFlags, Delivery, Form, Legal, Measure, Record, Site};
use crate::cache::Key;
use crate::problem::Problems;
use crate::process::USUAL_STACK;
use crate::value::Shape;

/// code.golf sets no limit. This is about what an answer can touch in its five seconds.
const HOLE_MEMORY: u64 = 4 * bytesize::GIB;

#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    pub compare: Compare,
    #[serde(deserialize_with = "duration")]
    pub timeout: Duration,
    pub ignore_case: LetterCase,
    pub tolerance: Option<Tolerance>,
    pub one_of: Option<OneOf>,
    /// By the name of a case, or of a folder of cases.
    pub cases: BTreeMap<String, CaseKeys>,
    /// A shorter limit for small stored cases, so that an answer that hangs fails soon.
    #[serde(deserialize_with = "some_duration")]
    pub small_timeout: Option<Duration>,
    pub samples: Option<Samples>,
    pub inputs: Option<Legal>,
    /// Whether there are inputs beyond the stored cases. Unless told, a hole has none.
    pub derived: Option<bool>,
    /// How often an answer that can draw on chance meets each input.
    pub repeats: Option<NonZeroU32>,
    #[serde(deserialize_with = "size")]
    pub memory: u64,
    #[serde(deserialize_with = "stack")]
    pub stack: u64,
    pub exit_status: ExitStatus,
    #[serde(deserialize_with = "size")]
    pub output: u64,
    #[serde(deserialize_with = "duration")]
    pub compile_timeout: Duration,
    #[serde(deserialize_with = "size")]
    pub compile_memory: u64,
    #[serde(deserialize_with = "size")]
    pub compile_messages: u64,
    /// Whether cases and generated inputs keep their bytes untouched.
    pub verbatim: bool,
    /// The report's words for the whole domain, such as "every drawable picture".
    pub domain: Option<String>,
    #[serde(deserialize_with = "measure")]
    pub score: Measure,
    #[serde(deserialize_with = "site")]
    pub site: Site,
    #[serde(deserialize_with = "edition")]
    pub edition: Option<Edition>,
    /// The built-in form of `NAME.rs`.
    pub form: Delivery,
    /// Whether it is a hole of code.golf.
    pub hole: bool,
    /// Other names that select it.
    pub aliases: Vec<String>,
    /// What the report groups it under.
    pub category: Option<String>,
    pub record: Record,
    /// That of `form` comes first.
    #[serde(deserialize_with = "forms")]
    pub forms: Vec<Form>,
    pub truth: Truth,
    pub counts_from: CountsFrom,
    /// What the stored cases show.
    #[serde(skip)]
    pub shape: Shape,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            compare: Compare::Lines,
            ignore_case: LetterCase::Matters,
            tolerance: None,
            one_of: None,
            cases: BTreeMap::new(),
            timeout: Duration::from_secs(5),
            small_timeout: None,
            samples: None,
            inputs: None,
            derived: None,
            repeats: None,
            memory: 512 * bytesize::MIB,
            stack: USUAL_STACK,
            exit_status: ExitStatus::Any,
            output: 16 * bytesize::MIB,
            compile_timeout: Duration::from_secs(20),
            compile_memory: 2 * bytesize::GIB,
            compile_messages: bytesize::MIB,
            verbatim: false,
            domain: None,
            score: Measure::default(),
            site: Site::default(),
            hole: false,
            aliases: Vec::new(),
            category: None,
            record: Record::default(),
            edition: None,
            form: Delivery::Stdin,
            forms: Form::built_in().into(),
            truth: Truth::Plain,
            counts_from: CountsFrom::default(),
            shape: Shape::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Samples {
    Count(u64),
    All,
}

/// The ends with which a right output passes.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExitStatus {
    Any,
    Zero,
}

pub struct TimeLimit {
    pub time: Duration,
    /// The setting that it comes from.
    pub key: &'static str,
}

impl Config {
    /// `own` is the limit that a case has for itself.
    pub fn time_limit(&self, own: Option<Duration>) -> TimeLimit {
        let key = if own.is_some() { "small-timeout" } else { "timeout" };
        TimeLimit { time: own.unwrap_or(self.timeout), key }
    }

    /// What answers are built with. A `site` from the command line replaces both keys.
    pub fn flags(&self, site: Option<Site>) -> CompilerFlags {
        CompilerFlags::new(site.unwrap_or(self.site), self.edition.filter(|_| site.is_none()))
    }

    /// The settings that decide a run's verdict.
    pub fn rules(&self) -> impl Hash + use<> {
        (
            (self.compare, self.comparison()),
            self.cases.clone(),
            self.hole,
            self.repeats,
            (self.truth, self.shape.has_values.then(|| self.shape.clone())),
            self.verbatim,
            self.timeout,
            self.memory,
            self.stack,
            self.exit_status,
            self.output,
        )
    }

    /// Whether it generates the inputs that `old` does.
    pub fn has_inputs_of(&self, old: &Self) -> bool {
        let inputs = |it: &Self| Key::of((&it.inputs, it.derived, it.samples));
        inputs(self) == inputs(old)
    }

    /// Whether it gives the verdicts that `old` does. It may have more forms.
    pub fn judges_as(&self, old: &Self) -> bool {
        let outputs = |it: &Self| (it.shape.has_values, it.shape.output.kind.clone());
        let rules = |it: &Self| {
            let rules = Self { shape: Shape::default(), ..it.clone() }.rules();
            Key::of((
                rules,
                outputs(it),
                it.flags(None),
                &it.counts_from,
                it.small_timeout,
                it.form,
            ))
        };
        rules(self) == rules(old)
            && old.forms.iter().all(|form| self.forms.iter().any(|it| Key::of(it) == Key::of(form)))
    }

    /// Reads `text`, reporting every bad key against `path`.
    pub fn parse(text: &str, path: &str) -> Result<Self> {
        let at = |error: toml::de::Error, advice: &str| {
            let before =
                &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            let cause = error.message().replace("unknown field", "unknown key");
            let quoted = text.lines().nth(line).unwrap_or_default().trim();
            anyhow!("{path}:{}: {}{advice}\n{quoted}", line + 1, cause.trim_end())
        };
        let table = DeTable::parse(text).map_err(|error| {
            at(error, "; write each setting like `timeout = \"5s\"`, with plain quotes")
        })?;
        // serde stops at the first fault, so each key gets a reading of its own.
        let mut problems = Problems::default();
        for entry in table.get_ref().clone() {
            let alone = toml::Spanned::new(table.span(), DeTable::from_iter([entry]));
            let read = Self::deserialize(toml::Deserializer::from(alone));
            problems.keep(read.map_err(|error| at(error, "")));
        }
        problems.into_result()?;
        let has_memory = table.get_ref().contains_key("memory");
        let mut config =
            Self::deserialize(toml::Deserializer::from(table)).map_err(|error| at(error, ""))?;
        ensure!(
            config.one_of.is_none() || config.compare == Compare::Lines,
            "{path}: `one-of` works only with `compare = \"lines\"`; remove one of the two"
        );
        ensure!(
            !config.cases.values().any(CaseKeys::needs_the_whole_puzzle),
            "{path}: `prefix` and `quine` are for all cases; move that `compare` to the top"
        );
        if config.hole && !has_memory {
            config.memory = HOLE_MEMORY;
        }
        config.forms.swap(0, usize::from(config.form == Delivery::Args));
        Ok(config)
    }

    pub fn comparison(&self) -> Comparison {
        let leeway = Leeway { case: self.ignore_case, tolerance: self.tolerance };
        Comparison {
            mode: if self.counts_final_newlines() { Compare::Exact } else { self.compare },
            leeway,
            one_of: self.one_of,
        }
    }

    /// For the stored case of this name. A folder sorts before what it holds, so the nearest wins.
    pub fn comparison_for(&self, case: &str) -> Comparison {
        if self.cases.is_empty() {
            return self.comparison();
        }
        let tables = self.cases.iter().filter(|(name, _)| Path::new(case).starts_with(name));
        tables.fold(self.comparison(), |outer, (_, keys)| keys.over(outer))
    }
}

impl<'de> Deserialize<'de> for Samples {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match text(from)?.as_str() {
            "all" => Ok(Self::All),
            count => count.parse().map(Self::Count).map_err(|_| {
                D::Error::custom(format!(
                    "`{count}` is not a number of samples; write 1000 or \"all\""
                ))
            }),
        }
    }
}

fn forms<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Form>, D::Error> {
    let mut forms = Vec::from(Form::built_in());
    for (name, form) in BTreeMap::<String, Form>::deserialize(from)? {
        if name.contains('.') || forms.iter().any(|form| form.name.eq_ignore_ascii_case(&name)) {
            let message = format!("the form name `{name}` is taken or holds a dot; choose another");
            return Err(D::Error::custom(message));
        }
        forms.push(Form { name, ..form });
    }
    Ok(forms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_with_their_units() {
        let text = "timeout = '500ms'\nmemory = '64 MiB'\nsamples = 'all'\n[forms.x]\nargs = true";
        let config = Config::parse(text, "p").unwrap();
        assert_eq!(config.timeout, Duration::from_millis(500));
        assert_eq!((config.memory, config.samples), (64 << 20, Some(Samples::All)));
        assert_eq!(config.forms[2].name, "x");
    }

    #[test]
    fn the_nearest_table_says_how_a_case_is_compared() {
        let text = "ignore-case = true\ntolerance = 0.5\n\
            [cases.a]\ncompare = 'exact'\ntolerance.relative = 1e-3\n\
            [cases.'a/b']\ncompare = 'tokens'\nignore-case = 'ascii'";
        let config = Config::parse(text, "p").unwrap();
        let read = |case| {
            let Comparison { mode, leeway, .. } = config.comparison_for(case);
            (mode, leeway.case, leeway.tolerance.map(|by| [by.absolute, by.relative]).unwrap())
        };
        assert_eq!(read("ab"), (Compare::Lines, LetterCase::Ignored, [0.5, 0.5]));
        assert_eq!(read("a/c"), (Compare::Exact, LetterCase::Ignored, [0.0, 1e-3]));
        assert_eq!(read("a/b"), (Compare::Tokens, LetterCase::IgnoredInAscii, [0.0, 1e-3]));
    }

    #[test]
    fn a_comparison_that_means_nothing_is_refused() {
        for (text, reason) in [
            ("tolerance = -1", "not a usable tolerance"),
            ("tolerance = 1e6", "can fail nothing"),
            ("cases.a.tolerance.relative = 1", "can fail nothing"),
            ("tolerance = nan", "not a usable tolerance"),
            ("tolerance.abs = 1", "not a usable tolerance"),
            ("cases.a.compare = 'prefix'", "for all cases"),
            ("ignore-case = 'yes'", "write true, false"),
            ("one-of = 'line'\ncompare = 'tokens'", "works only with"),
        ] {
            assert!(Config::parse(text, "p").unwrap_err().to_string().contains(reason), "{text}");
        }
    }

    #[test]
    fn every_bad_key_is_named_with_its_line() {
        let text = "compare = 'lines'\ntimeot = '1s'\nsamples = -1\ntimeout = 5\nmemory = 512";
        let message = Config::parse(text, "p").unwrap_err().to_string();
        for part in
            ["p:2: unknown key `timeot`", "`timeout`", "p:3: `-1`", "p:4: `5`", "p:5: `512`"]
        {
            assert!(message.contains(part), "{part} is not in {message}");
        }
    }
}
