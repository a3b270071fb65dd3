//! Watches a candidate print, to stop it at its first wrong line or once it falls far behind.
//! Most candidates are wrong early, so a slow program then costs little more than a quick one.

use std::time::{Duration, Instant};

use super::suite::{MOMENT, SLOWDOWN};
use crate::compare::{Compare, lines};
use crate::process::Flow;
use crate::verdict::Rule;

/// What a candidate may take beyond that, in proportion to the right lines that it has printed.
/// The shortest way is often far slower than the plain one.
const PATIENCE: Duration = Duration::from_millis(300);

/// When the original had printed each line, and then when it ended.
pub struct Pace(Vec<Duration>);

impl Pace {
    /// Whether an output with one line unlike the expected one is wrong, whatever follows.
    pub fn suits(Rule { config, form, .. }: &Rule) -> bool {
        config.comparison() == Compare::Lines.into()
            && config.cases.is_empty()
            && config.notation.is_none()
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

    /// A reader of a candidate's output.
    pub fn keep(&self, expected: &[u8]) -> impl FnMut(&mut Vec<u8>) -> Flow {
        let (mut owed, mut start, mut count) = (lines(expected), 0, 0);
        move |output| {
            while let Some(length) = memchr::memchr(b'\n', &output[start..]) {
                let line = lines(&output[start..start + length]).next().unwrap_or_default();
                if line != owed.next().unwrap_or_default() {
                    return Flow::Stop;
                }
                (start, count) = (start + length + 1, (count + 1).min(self.0.len() - 1));
            }
            // Trailing spaces are forgiven, but not without end.
            if output.len() > 4 * expected.len() + 100_000 {
                return Flow::Stop;
            }
            let earned = PATIENCE.mul_f64(count as f64 / self.0.len() as f64);
            Flow::Allow(self.0[count] * SLOWDOWN + MOMENT + earned)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(printed: &str) -> Option<Duration> {
        let pace = Pace([1, 2, 100].map(Duration::from_millis).into());
        match pace.keep(b"a\nb\n")(&mut printed.into()) {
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
        for wrong in ["b\n", "a\n\nb\n", "a\nb\nc\n", &" ".repeat(200_000)] {
            assert_eq!(allowed(wrong), None);
        }
    }
}
