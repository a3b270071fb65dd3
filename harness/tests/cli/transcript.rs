//! Whole messages, held by insta. A test's recorded runs make one snapshot, which is compared when
//! its last fixture goes. `make bless-messages` records them anew.

use std::cell::{Cell, RefCell};

use regex_lite::Regex;

use crate::fixture::Run;

thread_local! {
    static TEXT: RefCell<String> = RefCell::default();
    static OPEN: Cell<usize> = Cell::default();
    static COMPARED: Cell<usize> = Cell::default();
}

/// What differs between machines and between runs.
const FILTERS: [(&str, &str); 4] = [
    (r"[^\s'`]*/\.tmp\w{6}", "[TEMP]"),
    (r"rustc 1\.\d+\.\d+\S* \([^)]*\)", "[RUSTC]"),
    (r"\d+\.\d+ m?s\b", "[TIME]"),
    (r"\d{4}-\d\d-\d\dT[\d:]{8}Z", "[DATE]"),
];

pub struct Transcript;

pub fn record(Run { command, stdout, stderr, .. }: &Run) {
    assert!(OPEN.get() > 0, "its fixture is gone, so nothing would compare it");
    let command = golf_judge::visible::visible(command);
    TEXT.with_borrow_mut(|text| *text += &format!("$ golf {command}\n{stdout}{stderr}\n"));
}

fn steady(text: String) -> String {
    let mask = |text: String, (varying, name)| {
        Regex::new(varying).unwrap().replace_all(&text, name).into()
    };
    FILTERS.into_iter().fold(text, mask)
}

impl Transcript {
    pub fn open() -> Self {
        OPEN.set(OPEN.get() + 1);
        Self
    }
}

impl Drop for Transcript {
    fn drop(&mut self) {
        OPEN.set(OPEN.get() - 1);
        if OPEN.get() > 0 || std::thread::panicking() || TEXT.with_borrow(String::is_empty) {
            return;
        }
        let test = std::thread::current().name().expect("tests are named").replace("::", "__");
        let name = match COMPARED.replace(COMPARED.get() + 1) {
            0 => test,
            earlier => format!("{test}-{}", earlier + 1),
        };
        insta::with_settings!(
            { omit_expression => true, prepend_module_to_snapshot => false },
            { insta::assert_snapshot!(name, steady(TEXT.take())) }
        );
    }
}
