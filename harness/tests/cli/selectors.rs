//! Paths where a puzzle or a solution is asked for.

use std::fs;
use std::os::unix::fs::symlink;

use crate::fixture::{Fixture, Run, answer, golf_in};

#[test]
fn a_path_outside_the_workspace_is_called_that() {
    let (fixture, other) = (Fixture::double(), Fixture::double());
    fixture.write("try.rs", "").write("../loose.rs", "");
    other.solution("double/theirs", "");
    let (loose, theirs) = (fixture.path("../loose.rs"), other.path("solutions/double/theirs.rs"));
    for (path, cause) in [
        ("try.rs", "golf add"),
        ("../loose.rs", "outside"),
        ("solutions/../../loose.rs", "outside"),
        (loose.to_str().unwrap(), "golf add"),
        (theirs.to_str().unwrap(), "in another; to use that one, add -C"),
        ("..", "outside the workspace"),
        ("solutions", "no puzzle's folder"),
        ("/nowhere/a.rs", "no such file"),
        ("double/../../a.rs", "no such file"),
        ("missing.rs", "no such file"),
    ] {
        for command in ["check", "run", "watch", "versions"] {
            fixture.golf(&[command, path]).exits(2).says(&[&format!("{path}: "), cause]);
        }
    }
    let elsewhere = Run::of(&mut golf_in(&fixture.path(".."), &["show", "missing.rs"]));
    elsewhere.exits(2).says(&["missing.rs: cannot read it"]);
}

#[test]
fn an_unknown_answer_gets_only_its_error() {
    let fixture = Fixture::double();
    let run = fixture.solution("double/mine", "").golf(&["check", "double/mien"]).exits(2);
    assert_eq!(run.recorded().stdout, "");
}

#[test]
fn a_path_through_a_link_is_inside() {
    let fixture = Fixture::double();
    fixture.write("../real/double/mine.rs", answer("n*2"));
    fs::remove_dir(fixture.path("solutions")).unwrap();
    symlink("../real", fixture.path("solutions")).unwrap();
    let absolute = fixture.path("solutions/double/mine.rs");
    for path in [absolute.to_str().unwrap(), "./solutions/double", "../real/double/mine.rs"] {
        fixture.golf(&["check", path, "--follow-links"]).exits(0).recorded();
    }
}
