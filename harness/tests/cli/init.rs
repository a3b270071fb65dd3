//! `golf init`.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::fixture::{Fixture, Run, golf_in, repository};

#[test]
fn a_new_workspace_passes_at_once() {
    let outer = Fixture::empty();
    outer.golf(&["init", "a b/c"]).exits(0).recorded();
    let check = outer.golf(&["-C", "a b/c", "check", "--json"]).exits(0);
    for (name, form) in [("reference", "stdin"), ("split", "stdin"), ("add.fn", "fn")] {
        let solution = check.solution(name);
        assert_eq!(solution["form"], form);
        assert_eq!((&solution["generated"], &solution["complete"]), (&10_000.into(), &true.into()));
    }
}

#[test]
fn git_and_rustfmt_leave_golfed_bytes_alone() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    let golfed = fixture.read("solutions/sum/split.rs");
    Run::of(Command::new("rustfmt").arg(fixture.path("solutions/sum/split.rs"))).exits(0);
    assert_eq!(fixture.read("solutions/sum/split.rs"), golfed);

    fixture.write("target/golf/a", "").write(".golf/kept/a", "").commit("Start");
    let git = |args: &[&str]| Run::of(Command::new("git").current_dir(&fixture.root).args(args));
    assert_eq!(git(&["ls-files", "target", ".golf"]).stdout, "");
    git(&["check-attr", "text", "cases/sum/small.in"]).recorded();
    assert!(fixture.read(".editorconfig").contains("trim_trailing_whitespace = false"));
}

#[test]
fn this_repository_has_the_same_protections() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    for file in [".editorconfig", ".gitattributes", ".gitignore", "solutions/rustfmt.toml"] {
        let ours = fs::read_to_string(repository().join(file)).unwrap();
        for line in fixture.read(file).lines().filter(|line| !line.starts_with('#')) {
            assert!(ours.contains(line), "{file} lacks {line}");
        }
    }
}

#[test]
fn existing_files_are_left_alone_and_named() {
    let fixture = Fixture::empty();
    fixture.write("README.md", "mine").write(".gitignore", "*.o\n");
    symlink("../nowhere", fixture.path(".editorconfig")).unwrap();
    fixture.golf(&["init", "."]).exits(0).recorded();
    assert_eq!([fixture.read("README.md"), fixture.read(".gitignore")], ["mine", "*.o\n"]);
    assert!(!fixture.path("../nowhere").exists());
    assert!(fixture.path("cases/sum/small.in").exists());
}

#[test]
fn a_second_init_writes_nothing() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    let again = fixture.golf(&["init"]).exits(0).recorded();
    assert!(!again.stdout.contains("wrote") && !again.stdout.contains("add these lines"));
}

#[test]
fn the_example_is_not_mixed_into_another_sum() {
    let fixture = Fixture::empty();
    fixture.case("sum/three", "1 2 3\n", "6\n").golf(&["init"]).exits(0);
    assert_eq!(fs::read_dir(fixture.path("cases/sum")).unwrap().count(), 2);
    assert!(!fixture.path("solutions/sum").exists());
}

#[test]
fn a_file_in_the_way_stops_it_before_any_write() {
    let fixture = Fixture::empty();
    fixture.write("a/solutions", "").write("b", "");
    fixture.golf(&["init", "a"]).exits(2).recorded();
    assert_eq!(fs::read_dir(fixture.path("a")).unwrap().count(), 1);
    fixture.golf(&["init", "b"]).exits(2).says(&["b: cannot make this folder"]);
}

#[test]
fn setting_up_follows_dash_c_and_needs_no_rustc() {
    let outer = Fixture::empty();
    outer.write("a/keep", "").write("p.json", r#"{"tests": [{"input": "1", "output": "2"}]}"#);
    for args in [
        &["-C", "a", "init", "b"][..],
        &["-C", "a/b", "new", "fizz"],
        &["-C", "a/b/cases", "import", "buzz", "p.json"],
        &["-C", "a", "completions", "zsh"],
    ] {
        Run::of(golf_in(&outer.root, args).env_clear().env("PATH", "/nowhere")).exits(0);
    }
    for file in ["sum/small.in", "fizz/example.in", "buzz/sample-1.in"] {
        assert!(outer.path("a/b/cases").join(file).exists(), "{file} is missing");
    }
}
