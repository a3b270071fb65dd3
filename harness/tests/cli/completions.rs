//! `golf completions`, in a real bash.

use std::process::Command;

use crate::fixture::{Fixture, Run};

/// What bash offers for the last of `words`, each as the shell would pass it to `golf`.
fn offered(fixture: &Fixture, words: &[&str]) -> Vec<String> {
    fixture.write("golf.bash", fixture.golf(&["completions", "bash"]).exits(0).stdout);
    let script = r#"source golf.bash; COMP_WORDS=("$0" "$@"); COMP_CWORD=$#
        _golf "$0" "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"
        for word in "${COMPREPLY[@]}"; do eval "printf '%s\n' $word"; done"#;
    let mut bash = Command::new("bash");
    bash.current_dir(&fixture.root).args(["-c", script, env!("CARGO_BIN_EXE_golf")]).args(words);
    Run::of(&mut bash).exits(0).stdout.lines().map(String::from).collect()
}

#[test]
fn each_place_gets_its_own_kind_of_word() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", "").solution("double/#mine.rs#/x", "");
    fixture.write(".golf/kept/double/deleted/0-0.rs", "");
    fixture.write("an other/cases/sum/a.in", "").write("an other/solutions/sum/add.fn.rs", "");
    for (words, expected) in [
        (&["imp"][..], &["import"][..]),
        (&["check", "--stor"], &["--stored-only"]),
        (&["check", "--site", "a"], &["ato"]),
        (&["check", "--jobs", "2", "d"], &["double", "double/mine"]),
        (&["add", ""], &["double"]),
        (&["diff", "double/mine", "double/"], &["double/mine"]),
        (&["restore", ""], &["double/deleted"]),
        (&["run", "double/mine", "--case", ""], &["one", "two"]),
        (&["-C", r"an\ other", "post", ""], &["sum/add.fn"]),
    ] {
        assert_eq!(offered(&fixture, words), expected, "{words:?}");
    }
    fixture.golf(&["completions", "bsh"]).exits(2).recorded();
}

#[test]
fn a_hostile_name_stays_text() {
    let fixture = Fixture::double();
    let names = ["double/a $(touch ran)", "double/a *;'é\"\\", "double/a `touch ran`"];
    for name in names.iter().chain(&["double/a \ntouch ran", "double/a \u{1b}[2J"]) {
        fixture.solution(name, "");
    }
    assert_eq!(offered(&fixture, &["run", r"double/a\ "]), names);
    assert!(!fixture.path("ran").exists());
}
