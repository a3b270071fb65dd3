//! Checks this repository's own answers, and holds two things with insta: the scores, as a
//! ratchet, and the diffs that reject the known-wrong material.
//!
//! A snapshot can be accepted, so it is never the judge: every answer must pass first.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anstream::adapter::strip_str;
use golf_judge::check::Plan;
use golf_judge::process::Cancel;
use golf_judge::report::Report;
use golf_judge::session::Session;
use golf_judge::terminal;
use golf_judge::workspace::Workspace;
use insta::{Comparator, Snapshot};

const RECORDS: &str = "harness/tests/snapshots";
const LEADERBOARD_START: &str = "<!-- leaderboard: written by `make bless` -->\n";
const LEADERBOARD_END: &str = "<!-- end of leaderboard -->";

#[test]
fn every_answer_passes_and_none_has_grown() {
    let report = check();
    let mut scores = Vec::new();
    for puzzle in &report.puzzles {
        let answers = puzzle.solutions.iter().filter(|solution| !solution.reference);
        scores.extend(answers.map(|it| format!("{}/{} {}", puzzle.name, it.name, it.bytes)));
    }
    scores.sort();
    compare("scores", &scores.join("\n"), Ratchet(none_has_grown));
    let known_wrong = strip_str(&terminal::known_wrong(&report)).to_string();
    compare("known_wrong", &known_wrong, Ratchet(none_has_changed));
    readme_shows_the_recorded_scores();
}

#[test]
fn the_ratchet_turns_one_way() {
    let recorded = "p/a 10\np/my sol 20";
    assert!(none_has_grown(recorded, "p/a 9\np/my sol 20\np/new 99"));
    assert!(!none_has_grown(recorded, "p/a 11\np/my sol 20"));
    assert!(!none_has_grown(recorded, "p/a 10"));
    assert!(none_has_changed("a\n1\n\nb", "a\n1\n\nnew\n\nb"));
    assert!(!none_has_changed("a\n1\n\nb", "a\n2\n\nb"));
}

fn none_has_grown(recorded: &str, now: &str) -> bool {
    let now = scores(now);
    scores(recorded).iter().all(|(name, bytes)| now.get(name).is_some_and(|now| now <= bytes))
}

fn none_has_changed(recorded: &str, now: &str) -> bool {
    recorded.split("\n\n").all(|old| now.split("\n\n").any(|new| new == old))
}

fn scores(text: &str) -> BTreeMap<&str, usize> {
    text.lines()
        .filter_map(|row| row.rsplit_once(' '))
        .map(|(name, bytes)| (name, bytes.parse().unwrap()))
        .collect()
}

/// Accepts a change for the better, and says how to record it.
#[derive(Clone)]
struct Ratchet(fn(&str, &str) -> bool);

impl Comparator for Ratchet {
    fn matches(&self, recorded: &Snapshot, now: &Snapshot) -> bool {
        let [recorded, now] =
            [recorded, now].map(|snapshot| snapshot.as_text().unwrap().to_string());
        let is_accepted = (self.0)(recorded.trim(), now.trim());
        if recorded.trim() != now.trim() && !is_blessing() {
            let advice = match is_accepted {
                true => "Something is new or shorter: `make bless` records it.",
                false => "Something grew, vanished or changed. If that is meant, run `make bless`.",
            };
            // Past the test harness, which would show it only on a failure.
            let _ = writeln!(std::io::stderr(), "{advice}");
        }
        is_accepted
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

fn compare(name: &str, text: &str, ratchet: Ratchet) {
    let mut settings = insta::Settings::clone_current();
    settings.set_comparator(Box::new(ratchet));
    settings.set_snapshot_path(root().join(RECORDS));
    settings.set_omit_expression(true);
    settings.set_prepend_module_to_snapshot(false);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

fn readme_shows_the_recorded_scores() {
    let snapshot = Snapshot::from_file(&root().join(RECORDS).join("scores.snap")).unwrap();
    let table = leaderboard(&snapshot.as_text().unwrap().to_string());
    let path = root().join("README.md");
    let readme = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (above, rest) = readme.split_once(LEADERBOARD_START).expect("the README has a leaderboard");
    let (shown, below) = rest.split_once(LEADERBOARD_END).expect("the leaderboard has an end");
    if is_blessing() {
        fs::write(path, [above, LEADERBOARD_START, &table, LEADERBOARD_END, below].concat())
            .unwrap();
    } else {
        assert_eq!(shown, table, "the README contradicts the recorded scores; run `make bless`");
    }
}

/// The shortest stdin program and the shortest `fn` answer of each puzzle.
fn leaderboard(recorded: &str) -> String {
    let scores = scores(recorded);
    let mut puzzles: Vec<&str> =
        scores.keys().map(|name| name.split_once('/').unwrap().0).collect();
    puzzles.dedup();
    let best = |puzzle: &str, form: Option<&str>| {
        let answers = scores.iter().filter_map(|(name, bytes)| {
            Some((bytes, name.strip_prefix(puzzle)?.strip_prefix('/')?))
        });
        let best =
            answers.filter(|(_, name)| name.rsplit_once('.').map(|(_, form)| form) == form).min();
        best.map(|(bytes, name)| format!("**{bytes}** [`{name}`](<solutions/{puzzle}/{name}.rs>)"))
            .unwrap_or_default()
    };
    let row = |puzzle| {
        format!(
            "| [{puzzle}](<cases/{puzzle}>) | {} | {} |\n",
            best(puzzle, None),
            best(puzzle, Some("fn"))
        )
    };
    "| puzzle | shortest program | shortest function |\n|---|---|---|\n".to_owned()
        + &puzzles.into_iter().map(row).collect::<String>()
}

fn is_blessing() -> bool {
    std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "force")
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A report in which every answer passes. Otherwise the test fails with the readable one.
fn check() -> Report {
    let session = Session::open(Workspace::find(root()).unwrap(), Cancel::default(), |_| {});
    let session = session.unwrap();
    let report = session.check(&session.workspace.select(&[]), Plan::default()).unwrap();
    assert!(
        report.problems.is_empty() && report.solutions().all(|solution| solution.passed()),
        "{}{}",
        terminal::report(&report, &Default::default()),
        report.problems
    );
    report
}
