//! Watches a candidate print, to stop it at its first wrong line or once it falls far behind.
//! Most candidates are wrong early, so a slow program then costs little more than a quick one.

use std::time::{Duration, Instant};

use golf_compare::Compare;
use golf_compare::pieces::lines;
use golf_judge::process::Flow;
use golf_judge::verdict::Rule;
use golf_judge::workspace::Truth;

use super::suite::{MOMENT, SLOWDOWN};

/// What a candidate may take beyond that, in proportion to the right lines that it has printed.
/// The shortest way is often far slower than the plain one.
const PATIENCE: Duration = Duration::from_millis(300);

/// How long a glimpse of a candidate lasts, and the fewest right lines that it must show.
const GLIMPSE: Duration = Duration::from_millis(25);
const GLIMPSED_LINES: usize = 8;

/// Follows one candidate's output.
pub struct Pacer<'a> {
    pace: &'a Pace,
    expected: Vec<&'a [u8]>,
    /// When a glimpse began. `None` for a run to the end.
    glimpse: Option<Instant>,
    /// How many lines have been read, and where the next starts.
    count: usize,
    start: usize,
    /// Whether a glimpse ended with nothing wrong.
    pub has_seen_enough: bool,
}

/// When the original had printed each line, and then when it ended.
pub struct Pace(Vec<Duration>);

impl Pace {
    /// Whether an output with one line unlike the expected one is wrong, whatever follows.
    pub fn suits(Rule { config, form, .. }: &Rule) -> bool {
        config.comparison() == Compare::Lines.into()
            && config.cases.is_empty()
            && !config.shape.has_values
            && config.truth == Truth::Plain
            && form.convention == Default::default()
            && form.function.is_none()
            && form.output.is_plain()
    }

    /// Times the lines of a `run` of the original, which gives its processor time.
    pub fn of<E>(
        run: impl FnOnce(&mut dyn FnMut(&mut Vec<u8>) -> Flow) -> Result<Duration, E>,
    ) -> Result<Self, E> {
        let (started, mut times, mut seen) = (Instant::now(), Vec::new(), 0);
        let total = run(&mut |output| {
            let new = memchr::memchr_iter(b'\n', &output[seen..]).count();
            times.extend(std::iter::repeat_n(started.elapsed(), new));
            seen = output.len();
            Flow::Wait
        })?;
        Ok(Self(times.into_iter().map(|time| time.min(total)).chain([total]).collect()))
    }

    pub fn follow<'a>(&'a self, expected: &'a [u8], is_glimpse: bool) -> Pacer<'a> {
        let (expected, glimpse) = (lines(expected).collect(), is_glimpse.then(Instant::now));
        Pacer { pace: self, expected, glimpse, count: 0, start: 0, has_seen_enough: false }
    }
}

impl Pacer<'_> {
    pub fn read(&mut self, output: &[u8]) -> Flow {
        while let Some(length) = memchr::memchr(b'\n', &output[self.start..]) {
            let line = lines(&output[self.start..][..length]).next().unwrap_or_default();
            if line != self.expected.get(self.count).copied().unwrap_or_default() {
                return Flow::Stop;
            }
            (self.start, self.count) = (self.start + length + 1, self.count + 1);
        }
        self.has_seen_enough = (GLIMPSED_LINES..self.expected.len()).contains(&self.count)
            && self.glimpse.is_some_and(|started| started.elapsed() > GLIMPSE);
        if self.has_seen_enough {
            return Flow::Stop;
        }
        let Pace(times) = self.pace;
        let done = self.count.min(times.len() - 1);
        Flow::Allow(
            times[done] * SLOWDOWN + MOMENT + PATIENCE.mul_f64(done as f64 / times.len() as f64),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(printed: &str) -> Option<Duration> {
        let pace = Pace([1, 2, 100].map(Duration::from_millis).into());
        match pace.follow(b"a\nb\n", false).read(printed.as_bytes()) {
            Flow::Allow(time) => Some(time),
            _ => None,
        }
    }

    #[test]
    fn each_right_line_earns_time_and_a_wrong_one_ends_the_run() {
        let times = ["", "a \n", "a\nb\n"].map(|printed| allowed(printed).unwrap());
        assert!(times.is_sorted_by(|a, b| a < b));
        assert_eq!(allowed("a\nc"), allowed("a\n"));
        assert_eq!(allowed("a\nb\n\n \n"), allowed("a\nb\n"));
        for wrong in ["b\n", "a\n\nb\n", "a\nb\nc\n"] {
            assert_eq!(allowed(wrong), None);
        }
    }
}
