//! What `golf shorten` says as it goes, and at the end.

use std::time::Duration;

use golf_judge::terminal::{DIM, GOOD, WARN, checked, paint};
use golf_judge::visible::{counted, visible};
use golf_judge::workspace::Measure;
use golf_shorten::Event;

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

pub fn shortened(source: &str, Shortened { best, report, candidates }: &Shortened) -> String {
    let result = &report.solutions[0];
    let measure = report.measure;
    let outcome = match (measure.of(source), measure.of(best.text()), measure.name()) {
        (old, new, unit) if new < old => paint(GOOD, format!("{old} -> {new} {unit}")),
        (old, _, unit) => format!("nothing shorter than {old} {unit}"),
    };
    let (tried, checked) = (counted(*candidates, "candidate"), visible(checked(report, result)));
    let claim = if result.complete { "proved on" } else { "not proved, but passed" };
    let mut text = format!("{outcome} after {tried}; {claim} {checked}\n");
    if result.generated == 0 && !result.complete {
        let warning = "warning: only stored cases were run, and the result may fit just those; \
                       add a reference and a domain.rs or random.rs";
        text += &(paint(WARN, warning) + "\n");
    }
    text
}
