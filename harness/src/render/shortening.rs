//! What `golf shorten` says as it goes, and at the end.

use std::time::Duration;

use golf_judge::terminal::{DIM, GOOD, checked, paint, record_gap};
use golf_judge::visible::{counted, thousands, visible};
use golf_judge::workspace::Measure;
use golf_shorten::{Change, Evidence, Step};

use crate::app::shorten::Shortened;

/// Longer sources are not shown as they come, only their sizes.
const LONGEST_SHOWN: usize = 400;

/// How many characters of a step's code are shown.
const LONGEST_CHANGE: usize = 36;

pub fn gain(source: &str, measure: Measure, elapsed: Duration) -> String {
    let shown = if source.len() <= LONGEST_SHOWN { source } else { "" };
    event(source, measure, elapsed, &visible(shown))
}

pub fn setback(source: &str, measure: Measure, elapsed: Duration) -> String {
    event(source, measure, elapsed, "a proof failed; back to this size")
}

fn event(source: &str, measure: Measure, elapsed: Duration, note: &str) -> String {
    let (seconds, score) = (elapsed.as_secs_f64(), measure.of(source));
    format!("{seconds:5.1}s {score:5} {}  {}\n", measure.name(), paint(DIM, note))
}

/// A line for each step: what it did to the score, its rule, and the code that changed.
fn listed(steps: &[Step]) -> String {
    let code = |text: &str| match text.char_indices().nth(LONGEST_CHANGE) {
        _ if text.is_empty() => "nothing".into(),
        Some((end, _)) => visible(&text[..end]) + "…",
        None => visible(text),
    };
    let line = |Step { rule, saved, change }: &Step| match change {
        Some(Change { old, new }) => {
            format!(
                "{:+7}  {rule:28}  {}\n",
                -saved,
                paint(DIM, format!("{}  →  {}", code(old), code(new)))
            )
        }
        None => format!("{:+7}  {rule}\n", -saved),
    };
    steps.first().map(|_| "steps:\n".into()).into_iter().chain(steps.iter().map(line)).collect()
}

pub fn shortened(
    source: &str,
    Shortened { best, steps, report, evidence, candidates }: &Shortened,
) -> String {
    let result = &report.solutions[0];
    let measure = report.measure;
    let outcome = match (measure.of(source), measure.of(best.text()), measure.name()) {
        (old, new, unit) if new < old => paint(GOOD, format!("{old} -> {new} {unit}")),
        (old, _, unit) => format!("nothing shorter than {old} {unit}"),
    };
    let (tried, checked) = (counted(*candidates, "candidate"), visible(checked(report, result)));
    let cases = counted(result.stored, "case");
    let claim = match evidence.filter(|_| best.text() != source) {
        None if result.complete => format!("proved on {checked}"),
        None => format!("not proved, but passed {checked}"),
        Some(Evidence::Derived { inputs, unseen }) => format!(
            "agrees with the original on {cases} and {}, {} of them new to the search",
            counted(inputs, "derived input"),
            thousands(unseen)
        ),
        Some(Evidence::AllLegal) => "agrees with the original on every legal input".into(),
        Some(Evidence::Prefix { bytes }) => {
            format!(
                "agrees with the original on its first {} of output",
                counted(bytes as u64, "byte")
            )
        }
        Some(Evidence::Meaning) => {
            format!(
                "passed {cases}; no inputs could be derived, so it took only steps that keep the meaning"
            )
        }
    };
    let record = record_gap(report, result).map(|gap| format!(", {gap}")).unwrap_or_default();
    listed(steps) + &format!("{outcome} after {tried}{record}; {claim}\n")
}
