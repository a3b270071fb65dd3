//! A progress bar on stderr, for a terminal only, and only once the work has proved long.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::tools::Progress;
use crate::visible::{thousands, visible};

const QUIET_START: Duration = Duration::from_millis(250);

/// There is one terminal, and whatever prints to it clears the bar first.
static BAR: Mutex<Option<Bar>> = Mutex::new(None);

struct Bar {
    busy_since: Instant,
    shown: Option<ProgressBar>,
}

pub fn update(Progress { step, done, total }: Progress) {
    let mut bar = BAR.lock().unwrap();
    let bar = bar.get_or_insert_with(|| Bar { busy_since: Instant::now(), shown: None });
    if bar.busy_since.elapsed() >= QUIET_START {
        bar.shown
            .take_if(|bar| bar.message() != visible(step))
            .inspect(|bar| bar.finish_and_clear());
        bar.shown.get_or_insert_with(|| new_bar(step, done, total)).set_position(done);
    }
}

pub fn clear() {
    BAR.lock().unwrap().take().and_then(|bar| bar.shown).inspect(|bar| bar.finish_and_clear());
}

fn new_bar(step: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{msg} [{bar:20}] {human_pos}/{human_len}  {rate}/s  {eta} left",
        None => "{msg}  {human_pos}  {rate}/s  {elapsed}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&thousands(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let style = style.progress_chars("=> ").with_key("rate", rate);
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
    let bar = bar.with_style(style).with_message(visible(step)).with_position(done);
    // It may start part of the way, which is no measure of the speed.
    bar.tick();
    bar.reset_eta();
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar
}
