//! The `main` that the harness gives to a puzzle's `domain.rs`, `random.rs` and `judge.rs`.
//! Requests and replies are frames.

use std::io::{self, BufWriter, Read, Write};
use std::panic::{self, AssertUnwindSafe};

mod frame;

/// How many picks a replay may ask for beyond those recorded before it is given up.
const SPARE_PICKS: usize = 10_000;

/// What starts an input that is arguments, here and in the harness.
const ARGUMENTS: u8 = 0xfe;

/// A generator, as `random.rs` has it.
pub type Generator<T> = fn(&mut dyn FnMut(u64) -> u64) -> T;

/// Text for stdin, or a list of arguments.
pub trait Input: Default {
    /// As the harness keeps it.
    fn packed(self) -> Vec<u8>;
}

impl Input for String {
    fn packed(self) -> Vec<u8> {
        self.into_bytes()
    }
}

impl Input for Vec<String> {
    fn packed(self) -> Vec<u8> {
        let mut packed = vec![ARGUMENTS];
        for argument in self {
            assert!(!argument.contains('\0'), "no argument can hold NUL");
            packed.extend(argument.bytes().chain([0]));
        }
        packed
    }
}

/// Replies with how many inputs there are at least, then with each of them.
pub fn domain(inputs: impl Iterator<Item = impl Input>) {
    let mut out = replies();
    reply(&mut out, &(inputs.size_hint().0 as u64).to_le_bytes());
    inputs.for_each(|input| reply(&mut out, &input.packed()));
}

/// Takes an input, its expected output and an output; replies with the nearest right output.
pub fn judge(nearest: fn(&str, &str, &str) -> String) {
    let (all, mut out) = (read_stdin(), replies());
    let mut texts = requests(&all).map(String::from_utf8_lossy);
    while let (Some(input), Some(expected), Some(output)) =
        (texts.next(), texts.next(), texts.next())
    {
        reply(&mut out, nearest(&input, &expected, &output).as_bytes());
    }
}

/// Takes the words of some values; replies with what `accepts` says of them.
pub fn accept(accepts: fn(&str) -> String) {
    let (all, mut out) = (read_stdin(), replies());
    for words in requests(&all) {
        reply(&mut out, accepts(&String::from_utf8_lossy(words)).as_bytes());
    }
}

/// Takes `s` and a seed, or `p` and picks to replay; replies with the input and the picks it
/// took. Both are empty for a replay that would not end.
pub fn random<T: Input>(input: Generator<T>) {
    let (all, mut out) = (read_stdin(), replies());
    for request in requests(&all) {
        let given: Vec<u64> = request[1..]
            .chunks(8)
            .map(|word| u64::from_le_bytes(word.try_into().unwrap()))
            .collect();
        let mut seed = (request[0] == b's').then(|| given[0]);
        let mut taken: Vec<u64> = Vec::new();
        let mut pick = |bound: u64| {
            assert!(bound > 0, "pick(0) has no value to give");
            let value = match &mut seed {
                Some(state) => next_random(state) % bound,
                None if taken.len() > given.len() + SPARE_PICKS => {
                    panic::resume_unwind(Box::new(Endless))
                }
                None => given.get(taken.len()).map_or(0, |&value| value.min(bound - 1)),
            };
            taken.push(value);
            value
        };
        let text =
            panic::catch_unwind(AssertUnwindSafe(|| input(&mut pick))).unwrap_or_else(|cause| {
                if !cause.is::<Endless>() {
                    panic::resume_unwind(cause);
                }
                taken.clear();
                T::default()
            });
        reply(&mut out, &text.packed());
        reply(&mut out, &taken.iter().flat_map(|pick| pick.to_le_bytes()).collect::<Vec<_>>());
    }
}

struct Endless;

/// SplitMix64.
fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

fn read_stdin() -> Vec<u8> {
    let mut all = Vec::new();
    io::stdin().read_to_end(&mut all).expect("stdin is readable");
    all
}

fn requests(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || frame::take(&mut rest))
}

/// Replies leave by a copy of stdout, and stdout joins stderr, so a stray `println!` does no harm.
fn replies() -> BufWriter<std::fs::File> {
    use std::os::fd::AsFd;
    unsafe extern "C" {
        safe fn dup2(from: i32, to: i32) -> i32;
    }
    let stdout = io::stdout().as_fd().try_clone_to_owned().expect("stdout is open");
    dup2(2, 1);
    BufWriter::with_capacity(32 * 1024, stdout.into())
}

fn reply(out: &mut impl Write, content: &[u8]) {
    (out.write_all(&frame::header(content.len())).and_then(|()| out.write_all(content)))
        .expect("the harness is listening");
}
