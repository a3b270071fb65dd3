//! What `golf shorten` says as it goes, and at the end.

use std::time::Duration;

use super::{DIM, GOOD, WARN, checked, paint};
use crate::app::shorten::Shortened;
use crate::shorten::Event;
use crate::visible::{counted, visible};

/// Longer sources are not shown as they come, only their sizes.
const LONGEST_SHOWN: usize = 400;

pub fn search_event(event: Event, elapsed: Duration) -> String {
    let (source, note) = match event {
        Event::Gain(source) if source.len() <= LONGEST_SHOWN => (source, visible(source)),
        Event::Gain(source) => (source, String::new()),
        Event::Setback(source) => (source, "a proof failed; back to this size".into()),
    };
    let line =
        format!("{:5.1}s {:5} bytes  {}", elapsed.as_secs_f64(), source.len(), paint(DIM, note));
    format!("{line}\n")
}

pub fn shortened(source: &str, Shortened { best, report, candidates }: &Shortened) -> String {
    let result = &report.solutions[0];
    let outcome = match source.len() - best.len() {
        0 => format!("nothing shorter than {} bytes", source.len()),
        _ => paint(GOOD, format!("{} -> {} bytes", source.len(), best.len())),
    };
    let (tried, checked) = (counted(*candidates, "candidate"), visible(checked(report, result)));
    let claim = if result.complete { "proved on" } else { "not proved, but passed" };
    let mut text = format!("{outcome} after {tried}; {claim} {checked}\n");
    if result.generated == 0 {
        let warning = "warning: only stored cases were run, and the result may fit just those; \
                       add a reference and a domain.rs or random.rs";
        text += &(paint(WARN, warning) + "\n");
    }
    text
}
