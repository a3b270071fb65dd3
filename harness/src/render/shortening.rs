//! What `golf shorten` says as it goes, and at the end.

use std::time::Duration;

use golf_judge::terminal::{DIM, GOOD, checked, paint, record_gap};
use golf_judge::visible::{counted, thousands, visible};
use golf_judge::workspace::Measure;
use golf_shorten::{Event, Evidence};

use crate::app::shorten::Shortened;

/// Longer sources are not shown as they come, only their sizes.
const LONGEST_SHOWN: usize = 400;

pub fn search_event(event: Event, measure: Measure, elapsed: Duration) -> String {
    let (source, note) = match event {
        Event::Gain(source) if source.len() <= LONGEST_SHOWN => (source, visible(source)),
        Event::Gain(source) => (source, String::new()),
        Event::Setback(source) => (source, "a proof failed; back to this size".into()),
    };
    let (seconds, score) = (elapsed.as_secs_f64(), measure.of(source));
    format!("{seconds:5.1}s {score:5} {}  {}\n", measure.name(), paint(DIM, note))
}

pub fn shortened(
    source: &str,
    Shortened { best, report, evidence, candidates }: &Shortened,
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
    format!("{outcome} after {tried}{record}; {claim}\n")
}
