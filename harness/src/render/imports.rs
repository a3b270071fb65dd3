//! What `import` did.

use std::collections::BTreeMap;
use std::path::Path;

use golf_judge::report::SolutionReport;
use golf_judge::terminal::{DIM, GOOD, RerunHint, STRONG, WARN, paint, problem, quote};
use golf_judge::visible::{counted, visible};

use crate::import::{AllHoles, Heard, Imported, NeedsRuns};

const WIDTH: usize = 100;

pub fn imported(imported: &Imported) -> String {
    let Imported { name, format, cases, settings, omissions, is_new } = imported;
    let folder = paint(STRONG, visible(format!("cases/{name}")));
    let mut text = format!(
        "{folder}: {} from {format}\n",
        counted(*cases as u64, if *is_new { "case" } else { "new case" })
    );
    text.extend(settings.iter().map(|setting| format!("  {}\n", visible(setting))));
    if !omissions.is_empty() {
        text += &format!("\n{}\n", paint(WARN, "Not carried over:"));
        text.extend(omissions.iter().map(|what| format!("  {}\n", visible(what.to_string()))));
    }
    text
}

pub fn all_holes(all: &AllHoles) -> String {
    let holes = |count: usize| counted(count as u64, "hole");
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    all.left_out.iter().for_each(|(id, reason)| by_reason.entry(reason).or_default().push(id));
    let mut text = String::new();
    for (reason, ids) in by_reason {
        text += &listed(paint(WARN, format!("{} left out: {reason}", holes(ids.len()))), ids);
    }
    if !all.present.is_empty() {
        let heading = format!("{} left alone: the puzzle exists already", holes(all.present.len()));
        text += &listed(paint(DIM, heading), &all.present);
    }
    let heading = paint(GOOD, format!("{} imported", holes(all.imported.len())));
    text += &listed(heading, all.imported.iter().map(|hole| &hole.name));
    for Imported { name, omissions, .. } in &all.imported {
        let line = |what| visible(format!("{name}: not carried over: {what}")) + "\n";
        text.extend(omissions.iter().map(line));
    }
    text
}

/// The command that fetches a hole's tests and imports them.
pub fn needs_runs(need: &NeedsRuns, checkout: &Path, hint: &RerunHint) -> String {
    let request = serde_json::json!({"hole": need.0, "lang": "rust", "code": "fn main(){}"});
    let import =
        hint.golf(&["import"], Some(&need.0), &[&checkout.to_string_lossy(), "--runs", "-"]);
    format!(
        "{}Fetch some, and repeat that for more:\n  curl -fsS https://code.golf/solution -d {} | {import}\n",
        problem(&need.to_string()),
        quote(request.to_string().as_bytes())
    )
}

pub fn heard(heard: &Heard) -> String {
    match heard {
        Heard::Imported(puzzle) => imported(puzzle),
        Heard::Present(name) => format!("cases/{}: it exists already; left alone\n", visible(name)),
        Heard::Refused(why) => format!("{} {}\n", paint(WARN, "refused a request:"), visible(why)),
    }
}

pub fn saved_answer(answer: &SolutionReport) -> String {
    let size = counted(answer.bytes as u64, "byte") + ", " + &counted(answer.chars as u64, "char");
    format!("{} {}: {size}\n", paint(GOOD, "saved"), visible(&answer.path))
}

pub fn present_answer(path: &str) -> String {
    format!("{} {}\n", paint(DIM, "already saved as"), visible(path))
}

/// The end of `import --answers`: all that it did not try.
pub fn answers_left_out(holes: &[&String], in_other_languages: usize) -> String {
    let mut text = String::new();
    if !holes.is_empty() {
        let heading = "left out, as there is no such puzzle; import the hole first, if it can be:";
        text += &listed(paint(WARN, heading), holes.iter().copied());
    }
    if in_other_languages > 0 {
        let answers = counted(in_other_languages as u64, "answer");
        text += &format!("left out: {answers} in other languages\n");
    }
    text
}

/// Names below a heading, as many to a line as fit.
pub(super) fn listed<'a>(heading: String, names: impl IntoIterator<Item = &'a String>) -> String {
    let (mut text, mut column) = (heading, WIDTH);
    for name in names.into_iter().map(visible) {
        let width = name.chars().count() + 2;
        if column + width > WIDTH {
            (text, column) = (text + "\n", 0);
        }
        text += &format!("  {name}");
        column += width;
    }
    text + "\n"
}
