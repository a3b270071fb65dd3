//! What the cache may hold, and for how long.

use std::process::Command;

use walkdir::WalkDir;

use crate::fixture::{Fixture, Run, answer};

fn size_of(fixture: &Fixture, folder: &str) -> u64 {
    let files = WalkDir::new(fixture.path(folder)).into_iter().flatten();
    files.filter(|it| it.file_type().is_file()).map(|it| it.metadata().unwrap().len()).sum()
}

#[test]
fn a_failure_under_a_low_ulimit_is_explained_and_not_seen_again() {
    let fixture = Fixture::double();
    let deep = "{let mut a=[n;500_000];std::hint::black_box(&mut a)[9]*2}";
    fixture.solution("double/deep", &answer(deep));
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -s 2048 && exec \"$0\" check", env!("CARGO_BIN_EXE_golf")]);
    Run::of(shell.current_dir(&fixture.root)).exits(1).says(&["crash", "`ulimit -s`"]);
    fixture.golf(&["check"]).exits(0);
}

#[test]
fn the_cache_keeps_to_its_size_and_clean_leaves_the_kept_versions() {
    let fixture = Fixture::double().with_own_builds();
    for (name, body) in [("a", "n*2"), ("b", "n+n+0*n.pow(2)+n/99"), ("c", "n*2+n/77")] {
        fixture.solution(&format!("double/{name}"), &answer(body));
    }
    let check = |size| Run::of(fixture.command(&["check"]).env("GOLF_CACHE_SIZE", size));
    check("lots").exits(2).recorded();
    check("100KB").exits(0);
    assert!((100..100_010).contains(&size_of(&fixture, "target/golf")));
    let kept = size_of(&fixture, ".golf/kept");
    fixture.golf(&["clean"]).exits(0).says(&["emptied the cache"]);
    assert_eq!(size_of(&fixture, "target/golf/entries"), 0);
    assert!(kept > 0 && size_of(&fixture, ".golf/kept") == kept);
    fixture.golf(&["check"]).exits(0);
}

#[test]
fn workspaces_can_share_built_programs_but_not_results() {
    let builds = Fixture::empty();
    let log = || {
        let fixture = Fixture::double();
        let mut check = fixture.solution("double/a", &answer("n*2")).command(&["check"]);
        Run::of(check.env("GOLF_BUILDS", &builds.root).env("GOLF_LOG", "debug")).exits(0).stderr
    };
    let counts =
        [log(), log()].map(|log| ["] build:", r#"/main" "#].map(|it| log.matches(it).count()));
    assert_eq!(counts, [[1, 2], [0, 2]]);
}
