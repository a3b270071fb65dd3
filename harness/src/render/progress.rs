//! A progress bar on stderr, for a terminal only, and only once the work has proved long.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::check::Progress;
use crate::visible::{thousands, visible};

const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Default)]
pub struct Bar(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    busy_since: Option<Instant>,
    step: String,
    shown: Option<ProgressBar>,
}

impl Bar {
    pub fn update(&self, Progress { step, done, total }: Progress) {
        let mut state = self.0.lock().unwrap();
        if state.busy_since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            return;
        }
        if state.step != step {
            state.step = step.into();
            state.shown.take().inspect(|bar| bar.finish_and_clear());
        }
        state.shown.get_or_insert_with(|| new_bar(step, done, total)).set_position(done);
    }

    /// Call before printing.
    pub fn clear(&self) {
        std::mem::take(&mut *self.0.lock().unwrap()).shown.inspect(|bar| bar.finish_and_clear());
    }
}

fn new_bar(step: &str, done: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{msg} [{bar:20}] {human_pos}/{human_len}  {rate}/s  {eta} left",
        ),
        None => (ProgressBar::no_length(), "{msg}  {human_pos}  {rate}/s  {elapsed}"),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&thousands(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let style = style.progress_chars("=> ").with_key("rate", rate);
    let bar = bar.with_style(style).with_message(visible(step)).with_position(done);
    // A resumed proof starts part of the way, which is no measure of its speed.
    bar.reset_eta();
    bar
}
