//! A stranger's checkout reads and writes nothing of the user's, runs nothing, and forges no result.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::fixture::{Fixture, Run, answer};

fn git(fixture: &Fixture, args: &[&str]) {
    Run::of(Command::new("git").current_dir(&fixture.root).args(args)).exits(0);
}

/// A script that leaves the file `ran` beside the workspace.
fn write_trap(fixture: &Fixture, path: &str) {
    fixture.write(path, format!("#!/bin/sh\ntouch '{}'\n", fixture.path("../ran").display()));
    fs::set_permissions(fixture.path(path), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_link_out_of_the_workspace_needs_the_users_word() {
    let fixture = Fixture::double();
    fixture
        .write("../private", "SECRET")
        .write(".git/config", "SECRET")
        .solution("double/a", &answer("n*2"));
    for (link, target) in [
        ("cases/double/README.md", "../private"),
        ("cases/double/one.ans", "../private"),
        ("solutions/double/b.rs", "../private"),
        ("solutions/double/b.rs", ".git/config"),
        ("cases/double/more", ".."),
    ] {
        symlink(fixture.path(target), fixture.path(link)).unwrap();
        for command in
            ["check", "report --out page.html", "add double b solutions/double/a.rs --force"]
        {
            let run = fixture
                .golf(&Vec::from_iter(command.split(' ')))
                .exits(2)
                .says(&[link, "--follow-links"]);
            assert!(
                !(run.stdout + &run.stderr).contains("SECRET")
                    && !fixture.path("page.html").exists()
            );
        }
        fs::remove_file(fixture.path(link)).unwrap();
    }
    assert_eq!(fixture.read("../private"), "SECRET");
    symlink(fixture.path("../private"), fixture.path("cases/double/README.md")).unwrap();
    fixture.golf(&["report", "--out", "page.html", "--follow-links"]).exits(0);
    assert!(fixture.read("page.html").contains("SECRET"));
}

#[test]
fn links_in_place_of_golfs_own_folders_are_not_followed() {
    let fixture = Fixture::double_up_to(5);
    fixture.write("../mine/file", "mine").write("target/golf/.gitignore", "");
    fixture
        .solution("double/right", &answer("n*2"))
        .solution("double/wrong", &answer("n*2+(n==3)as u64"));
    for link in [".golf", "target/golf/entries"] {
        symlink(fixture.path("../mine"), fixture.path(link)).unwrap();
    }
    for (command, status) in [("check", 1), ("clean", 0)] {
        Run::of(fixture.command(&[command]).env("XDG_CACHE_HOME", fixture.path("../cache")))
            .exits(status);
    }
    let names =
        fs::read_dir(fixture.path("../mine")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["file"]);
}

#[test]
fn no_file_chooses_a_program() {
    let fixture = Fixture::double_up_to(5);
    fixture.solution("double/wrong", &answer("n*2+(n==3)as u64")).commit("first");
    write_trap(&fixture, "own/bin/rustc");
    fixture
        .write("own/lib/x", "")
        .write("rust-toolchain.toml", format!("toolchain.path = {:?}", fixture.path("own")));
    git(&fixture, &["config", "core.fsmonitor", "own/bin/rustc"]);
    for _ in 0..2 {
        Run::of(fixture.command(&["scores", "--against", "HEAD"]).env_remove("RUSTUP_TOOLCHAIN"))
            .exits(1);
    }
    assert!(!fixture.path("../ran").exists());
}

#[test]
fn committed_counterexamples_are_not_believed() {
    let fixture = Fixture::double_up_to(50);
    fixture
        .write("cases/double/puzzle.toml", "samples = 1")
        .solution("double/a", &answer("n*2+(n==33)as u64"));
    fixture.golf(&["prove"]).exits(1);
    fixture.golf(&["clean"]).exits(0);
    fixture.commit("first");
    git(&fixture, &["add", "--force", ".golf"]);
    fixture.golf(&["check"]).exits(0);
}

#[test]
fn a_change_that_weakens_a_puzzle_is_listed_and_answers_must_pass_the_old_one() {
    let fixture = Fixture::double_up_to(30);
    fixture.solution("double/right", &answer("n+n")).commit("first").case(
        "double/more",
        "4\n",
        "8\n",
    );
    let strict = || fixture.golf(&["scores", "--against", "HEAD", "--strict", "--json"]);
    assert_eq!(strict().exits(0).json()["against"]["puzzles"].to_string(), "[]");

    fs::remove_file(fixture.path("cases/double/domain.rs")).unwrap();
    fixture.write("cases/double/puzzle.toml", "derived = false\ncompare = 'tokens'").case(
        "double/two",
        "2\n",
        "4\n",
    );
    let parts = strict().exits(0).json()["against"]["puzzles"][0]["parts"].to_string();
    assert_eq!(parts, r#"["cases","generators","way of comparing"]"#);
    fixture.solution("double/fitted", &answer("n*2%9"));
    fixture
        .golf(&["scores", "--against", "HEAD"])
        .exits(0)
        .says(&["double lost or changed its cases"]);
    strict()
        .exits(1)
        .says(&["--strict holds answers to double as it was", "double/fitted: wrong-answer"]);
}
