//! For tests: whether work on a text grows no faster than the text.

use std::time::Duration;

/// How many times larger the second text is. Quadratic work would take 256 times as long.
const GROWTH: usize = 16;
const MOST_SLOWDOWN: u32 = 90;
/// Less than this is noise.
const FLOOR: Duration = Duration::from_micros(300);

/// Tries `work` at two sizes, on each of `pieces` repeated and on seeded mixes of them. The
/// smaller text has `repeats` of each piece.
pub fn assert_linear<T>(pieces: &[&str], repeats: usize, work: impl Fn(&str) -> T) {
    let mut rng = fastrand::Rng::with_seed(11);
    for first in pieces {
        let [joined, last] = [(); 2].map(|()| *rng.choice(pieces).expect("there are pieces"));
        for runs in [[*first, last], [&format!("{first}{joined}"), ""]] {
            let [small, large] =
                [repeats, repeats * GROWTH].map(|count| runs.map(|run| run.repeat(count)).concat());
            // A busy machine slows even a processor's own time, but not three times in a row.
            let is_linear = (0..3).any(|_| {
                let allowed = processor_time(|| work(&small)).max(FLOOR) * MOST_SLOWDOWN;
                processor_time(|| work(&large)) <= allowed
            });
            assert!(is_linear, "the time for many of {runs:?} grows faster than their number");
        }
    }
}

fn processor_time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = thread_time();
    std::hint::black_box(work());
    thread_time() - start
}

fn thread_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for the call to fill.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[test]
#[should_panic = "grows faster"]
fn quadratic_work_is_caught() {
    assert_linear(&["a"], 1, |text| {
        let end = thread_time() + Duration::from_micros(75) * text.len().pow(2) as u32;
        while thread_time() < end {}
    });
}
