//! A record's history as a staircase. The steps are evenly spaced, as records come in bursts.

use std::time::{Duration, UNIX_EPOCH};

use golf_judge::workspace::Measure;
use maud::{Markup, html};

use crate::app::history::Score;

const WIDTH: f64 = 260.0;
const HEIGHT: f64 = 112.0;
/// The highest and the lowest step, and the ground below them.
const TOP: f64 = 18.0;
const BOTTOM: f64 = 78.0;
const GROUND: f64 = 94.0;
/// With more steps than this, only the first and the last have room for a number.
const MOST_LABELS: usize = 9;
/// The end of the year 9999, past which a date cannot be written.
const LAST_TIME: u64 = 253_402_300_799;

/// Nothing, unless the record has fallen.
pub fn chart(records: &[Score], measure: Measure) -> Markup {
    let [first, .., last] = records else { return html! {} };
    let (width, saved) = (WIDTH / records.len() as f64, first.size - last.size);
    let left = |step: usize| (step as f64 * width).round();
    let height = |score: &Score| {
        (TOP + (BOTTOM - TOP) * (first.size - score.size) as f64 / saved as f64).round()
    };
    let step = |(step, score)| format!("V{}H{}", height(score), left(step + 1));
    let stairs = format!("M0 {TOP}{}", records.iter().enumerate().map(step).collect::<String>());
    let sizes: Vec<String> = records.iter().map(|score| score.size.to_string()).collect();
    let label = format!("The record in {}: {}", measure.name(), sizes.join(", "));
    let (start, end) = (moment(first), moment(last));
    let shown = if start[..10] == end[..10] { 16 } else { 10 };
    html! {
        figure {
            figcaption { "Record " span.quiet { (first.size) " → " (last.size) } }
            svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img" aria-label=(label) {
                path.area d=(format!("{stairs}V{GROUND}H0Z")) {}
                path.stairs d=(stairs) {}
                @for (step, score) in records.iter().enumerate() {
                    @if records.len() <= MOST_LABELS || score == first || score == last {
                        @let x = (left(step) + width / 2.0).clamp(14.0, WIDTH - 14.0).round();
                        text.size x=(x) y=(height(score) - 6.0) { (score.size) }
                    }
                    rect x=(left(step)) width=(width.ceil()) height=(GROUND) {
                        title { (score.size) " " (measure.name()) ", " (moment(score)) " UTC" }
                    }
                }
                text y=(HEIGHT - 3.0) { (start[..shown]) }
                text x=(WIDTH) y=(HEIGHT - 3.0) text-anchor="end" { (end[..shown]) }
            }
        }
    }
}

/// Such as `2025-03-01 14:05`.
fn moment(score: &Score) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(score.time.min(LAST_TIME));
    humantime::format_rfc3339_seconds(time).to_string()[..16].replace('T', " ")
}
