//! `golf new`.

use std::fs;
use std::os::unix::fs::symlink;

use crate::fixture::{Fixture, answer};

#[test]
fn an_untouched_puzzle_breaks_no_check_and_passes_no_answer() {
    for options in [&[][..], &["--with", "domain,random,judge"]] {
        let fixture = Fixture::double();
        fixture.solution("double/mine", &answer("n*2"));
        let new = fixture.golf(&[&["new", "fizz"], options].concat()).exits(0);
        new.recorded();
        fixture.golf(&["check"]).exits(0);

        fixture.solution("fizz/silent", "fn main(){}");
        fixture.golf(&["check", "fizz"]).exits(1).recorded();
    }
}

#[test]
fn one_filled_in_case_is_enough() {
    let fixture = Fixture::empty();
    fixture.golf(&["new", "double"]).exits(0);
    assert!(fixture.path("solutions/double").is_dir());
    fixture.case("double/example", "4\n", "8\n").solution("double/mine", &answer("n*2"));
    fixture.golf(&["check"]).exits(0).recorded();
}

#[test]
fn the_commented_function_form_works() {
    let fixture = Fixture::empty();
    fixture.golf(&["new", "shout"]).exits(0);
    let config = fixture.read("cases/shout/puzzle.toml");
    let config = ["[forms.fn]", "type =", "call ="]
        .iter()
        .fold(config, |config, line| config.replace(&format!("# {line}"), line));
    fixture.write("cases/shout/puzzle.toml", config).case("shout/example", "hi\n", "HI\n");
    fixture.solution("shout/mine.fn", "str::to_uppercase").golf(&["check"]).exits(0);
}

#[test]
fn parts_are_added_to_a_puzzle_that_exists() {
    let fixture = Fixture::double();
    fixture.write("cases/double/Judge.rs", "mine");
    fixture.golf(&["new", "double"]).exits(2).recorded();
    fixture.golf(&["new", "double", "--with", "judge,random"]).exits(0).recorded();
    assert!(!fixture.path("cases/double/example.in").exists());
    assert_eq!(fixture.read("cases/double/Judge.rs"), "mine");

    fs::remove_file(fixture.path("cases/double/Judge.rs")).unwrap();
    fixture.golf(&["check"]).exits(2).recorded();
}

#[test]
fn no_name_or_link_leads_outside() {
    let fixture = Fixture::empty();
    let absolute = fixture.path("../absolute");
    for name in ["..", "../up", "a/b", r"a\b", "", ".hidden", "a\nb", absolute.to_str().unwrap()] {
        fixture.golf(&["new", name]).exits(2).recorded();
    }
    symlink("../..", fixture.path("solutions/out")).unwrap();
    fixture.golf(&["new", "out", "--with=reference"]).exits(2).recorded();
    assert_eq!(fs::read_dir(fixture.path("cases")).unwrap().count(), 0);
    assert_eq!(fs::read_dir(fixture.path("..")).unwrap().count(), 1);
}
