//! Whether a source can draw on chance. Rust has few doors to it, and each must be named to be used,
//! so the tokens tell. A false alarm costs only time.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::tokens::{Kind, Token, code_tokens};
use crate::visible::counted;
use crate::workspace::{Form, Function};

/// How often such an answer meets each input: at least, and at most where its runs are cheap.
pub const RUNS: usize = 32;
pub const MOST_RUNS: usize = 1000;

/// The processor time that each of `count` inputs has for the runs beyond [`RUNS`].
pub fn spare_time(count: u64) -> Duration {
    Duration::from_secs(1).div_f64(count.max(1) as f64)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance {
    /// What it can draw on, if anything.
    pub source: Option<&'static str>,
    /// Runs in quick succession see the same time, unless the batch runtime shifts it.
    pub reads_clock: bool,
    /// Whether a batch draws anew for each input, as it does for hash seeds and the clock.
    pub varies_in_a_batch: bool,
    /// Whether it may read memory that it has not written, which a batch lays out differently.
    pub reads_stale_memory: bool,
    /// The puzzle's own choice, in place of [`RUNS`].
    pub repeats: Option<NonZeroU32>,
}

const SEEDS: &str = "HashMap HashSet RandomState hash_map hash_set";
const CLOCK: &str = "Instant SystemTime UNIX_EPOCH elapsed recv_timeout wait_timeout";
const THREADS: &str = "spawn spawn_scoped spawn_unchecked scope";
const SYSTEM: &str = "extern arch asm global_asm naked_asm parent_id metadata";
const ADDRESSES: &str =
    "addr AtomicPtr Waker NonNull Pointer UnsafeCell Backtrace align_to align_to_mut alloc";
const STALE: &str = "MaybeUninit uninitialized assume_init set_len union get_unchecked \
    get_unchecked_mut transmute transmute_copy";

impl Chance {
    /// A function's types and its driver count too: an argument may be a `HashSet`.
    pub fn of_answer(source: &str, form: &Form) -> Self {
        let Some(function) = &form.function else { return Self::of(source) };
        let call = if let Function::Declared { call, .. } = function { call } else { "" };
        // Its own type is a function pointer, but it is only called.
        let types = function.signature().replacen("fn", "", 1);
        Self::of(&format!("{types}\n{call}\n{source}"))
    }

    pub(super) fn of(source: &str) -> Self {
        let tokens = code_tokens(source);
        let names = || tokens.iter().map(|token| token.text.trim_start_matches("r#"));
        let names_any = |list: &str| list.split(' ').any(|it| names().any(|name| name == it));
        let texts = || tokens.iter().filter(|it| it.kind == Kind::Text).map(|it| it.text);

        let has_pointer = names_any(ADDRESSES)
            || names().any(|name| name.split('_').any(|word| word == "ptr"))
            || names().any(|name| name.contains("_raw") || name.starts_with("raw_"))
            || tokens
                .windows(2)
                .any(|pair| matches!([pair[0].text, pair[1].text], ["*" | "raw", "const" | "mut"]));
        let has_address = has_pointer || shows_a_function(&tokens) || texts().any(formats_address);
        let reads_stale_memory = names_any("unsafe") && (has_pointer || names_any(STALE));
        let asks_system = names_any(SYSTEM)
            || (names_any("process") && names_any("id"))
            || texts().any(|text| text.contains("/urandom") || text.contains("/random"));
        let reads_clock = names_any(CLOCK);
        let sources = [
            (names_any(SEEDS), "the order of a hash table"),
            (reads_clock, "the clock"),
            (names_any(THREADS), "the timing of threads"),
            (reads_stale_memory, "memory that it has not written"),
            (has_address, "addresses"),
            (asks_system, "the system"),
        ];
        let source = sources.into_iter().find(|(is_there, _)| *is_there).map(|(_, name)| name);
        let varies_in_a_batch =
            sources.map(|(is_there, _)| is_there)[2..] == [false; 4] && source.is_some();
        Self { source, reads_clock, varies_in_a_batch, reads_stale_memory, repeats: None }
    }

    pub fn runs(self) -> usize {
        self.source.map_or(1, |_| self.repeats.map_or(RUNS, |repeats| repeats.get() as usize))
    }

    pub fn note(self) -> Option<String> {
        let times = counted(self.runs() as u64, "time");
        let more = if self.repeats.is_none() { ", or more where that is cheap" } else { "" };
        Some(format!("it can depend on {}, so each input is run {times}{more}", self.source?))
    }
}

/// Whether a string has a placeholder such as `{:p}` or `{x:>20p}`.
fn formats_address(text: &str) -> bool {
    let mut placeholders = text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
    placeholders.any(|(inside, _)| inside.contains(':') && inside.trim_end().ends_with('p'))
}

/// Whether a function's address may become a number or be printed: there is a function pointer
/// type, or a cast and a function that is neither called nor handed straight to a method.
fn shows_a_function(tokens: &[Token]) -> bool {
    let mut is_import = false;
    let texts: Vec<&str> = (tokens.iter().map(|token| token.text))
        .filter(|&text| {
            is_import = text == "use" || (is_import && text != ";");
            !is_import
        })
        .collect();
    let own: std::collections::HashSet<&str> =
        texts.windows(2).filter(|pair| pair[0] == "fn").map(|pair| pair[1]).collect();
    let is_value = |around: &[&str]| {
        let is_path = around[0] == "::" && around[1].starts_with(char::is_lowercase);
        let is_function = own.contains(around[1]) || is_path;
        let is_cast = matches!(around[2..], ["as", _] | [")", "as"]);
        (is_function && (is_cast || matches!(around[2], ";" | "," | "]" | "}")))
            || (is_cast && around[1] == ">")
    };
    own.contains("(") || (texts.contains(&"as") && texts.windows(4).any(is_value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_door_to_chance_is_seen() {
        for body in [
            "use std::collections::*;HashSet::from([1])",
            "std::hash::r#RandomState::new()",
            "std::time::UNIX_EPOCH.elapsed()",
            "std::thread::scope(|s|{})",
            "std::process::id()",
            "std::fs::read(\"/dev/urandom\")",
            "unsafe{std::arch::x86_64::_rdtsc()}",
            "&0 as*const _ as u8",
            "&raw const b as u8",
            "vec![1].as_ptr()",
            "Box::into_raw(b)",
            "print!(\"{:p}\",&0)",
            "print!(\"{b:#9p}\")",
            "main as u8",
            "(main)as u8",
            "let f=main;f as u8",
            "u8::pow as usize",
            "drop::<u8>as usize",
            "let f:fn()=||();print!(\"{f:?}\")",
        ] {
            assert_eq!(Chance::of(&format!("fn main(){{{body};}}")).runs(), RUNS, "{body}");
        }
    }

    #[test]
    fn steady_answers_raise_no_alarm() {
        for source in [
            "use std::{io::stdin,fs};fn main(){print!(\"{:>3}p}} HashMap\",3*2 as u8)}",
            "fn f(n:u8)->u8{n}fn main(){(0..9).map(f).flat_map(str::parse::<u8>);f(1)as u8;}",
            "static mut A:u8=0;fn main(){unsafe{A+=1;str::from_utf8_unchecked(&[A]);}}",
            "fn main(){std::collections::BTreeSet::from([u8::MAX as u32]);std::process::exit(0)}",
        ] {
            assert_eq!(Chance::of(source), Chance::default(), "{source}");
        }
    }

    #[test]
    fn a_form_can_bring_chance() {
        let runs = |declared| Chance::of_answer("|s|s", &toml::from_str(declared).unwrap()).runs();
        assert_eq!(runs("type='fn(u8)->u8'\ncall='f(1 as u8);'"), 1);
        assert_eq!(runs("type='fn(std::collections::HashSet<u8>)'\ncall='f([1].into())'"), RUNS);
        assert_eq!(runs("type='fn(u32)'\ncall='f(std::process::id())'"), RUNS);
    }

    #[test]
    fn only_unsafe_code_can_read_stale_memory() {
        assert!(Chance::of("unsafe{v.set_len(9)}").reads_stale_memory);
        assert!(Chance::of("unsafe{*v.as_ptr().add(9)}").reads_stale_memory);
        assert!(!Chance::of("v.as_ptr()").reads_stale_memory);
    }
}
