//! No answer, case or statement is lost or dropped in silence.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use crate::fixture::{Fixture, Run, answer};
use crate::shorten::shorten_to;

/// The kept copies of `double/mine`, confirmed or not.
fn copies(fixture: &Fixture) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(fixture.path(".golf/kept/double/mine")).into_iter().flatten();
    walk.filter(|file| !file.file_type().is_dir()).map(|file| file.into_path()).collect()
}

#[test]
fn a_replaced_answer_has_a_whole_copy_and_keeps_its_link_and_mode() {
    let (long, short) = (answer("n * 2"), answer("n*2"));
    for command in ["add", "restore", "shorten"] {
        let fixture = Fixture::double();
        fixture.write("short.rs", &short).write("elsewhere/real.rs", &short);
        let (real, link) =
            (fixture.path("elsewhere/real.rs"), fixture.path("solutions/double/mine.rs"));
        fs::create_dir(fixture.path("solutions/double")).unwrap();
        symlink("../../elsewhere/real.rs", &link).unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        fixture.golf(&["check"]).exits(0);
        fixture.write("elsewhere/real.rs", &long).golf(&["check"]).exits(0);
        let holds_long = |copy: &PathBuf| fs::read_to_string(copy).unwrap() == long;
        fs::write(copies(&fixture).into_iter().find(holds_long).unwrap(), "").unwrap();

        let run = match command {
            "add" => fixture.golf(&["add", "double", "mine", "short.rs", "--force"]),
            "restore" => fixture.golf(&["restore", "double/mine"]),
            _ => shorten_to(&fixture, &["double/mine", "--write"], long.len() - 1, || ()),
        };
        run.exits(0);
        assert!(fixture.read("elsewhere/real.rs").len() < long.len(), "{command:?}");
        assert!(copies(&fixture).iter().any(holds_long), "{command:?}");
        assert!(link.is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn an_answer_that_cannot_be_copied_is_not_replaced() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", "an idea").write(".golf/kept/double/mine/unconfirmed", "");
    fixture.golf_with_stdin(&["add", "double", "mine", "-", "--force"], &answer("n*2")).exits(2);
    assert_eq!(fixture.read("solutions/double/mine.rs"), "an idea");
}

#[test]
fn a_damaged_copy_is_marked_gives_no_score_and_is_mended_by_a_check() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", &answer("n * 2 + 0")).golf(&["check"]).exits(0);
    fs::write(&copies(&fixture)[0], &answer("n * 2 + 0")[1..]).unwrap();
    fixture.golf(&["versions", "double"]).exits(0).recorded();
    let post = fixture.solution("double/mine", &answer("n*2")).golf(&["post", "double/mine"]);
    assert!(!post.exits(0).stdout.contains("<s>"));
    fixture.solution("double/mine", &answer("n * 2 + 0")).golf(&["check"]).exits(0);
    assert!(!fixture.golf(&["versions", "double"]).stdout.contains("damaged"));
}

#[test]
fn names_may_start_with_a_hash() {
    let fixture = Fixture::empty();
    fixture.case("#p/1", "1\n", "2\n").case("#p/#2", "2\n", "4\n").write("cases/#p/#3.in#", "");
    fixture.solution("#p/#lucky", &answer("n+1")).write("solutions/#p/#draft.rs#", "");
    assert_eq!(
        fixture.golf(&["check", "--json"]).exits(1).solution("#lucky")["failure"]["case"],
        "#2"
    );
    fixture.golf_with_stdin(&["add", "#p", "#right", "-"], &answer("n*2")).exits(0);
}

#[test]
fn a_statement_that_is_left_out_is_named() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", &answer("n*2"));
    for (bytes, cause) in [(b"caf\xe9".to_vec(), "not text"), (vec![b'a'; (1 << 20) + 1], "larger")]
    {
        let run = fixture.write("cases/double/README.md", bytes).golf(&["report", "-o", "a.html"]);
        run.exits(0).says(&["left out: cases/double/README.md", cause]);
        assert!(fixture.read("a.html").contains("left out: cases/double/README.md"));
    }
}

/// Makes permissions bind a command even if the tests run as root.
fn bound_by_permissions(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    // SAFETY: one system call, without pointers. It fails for other users, who do not need it.
    unsafe {
        const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
            Ok(())
        });
    }
    command
}

#[test]
fn a_counterexample_that_cannot_be_pinned_is_still_shown() {
    let fixture = Fixture::double_up_to(9);
    fixture.solution("double/mine", &answer("n*2+(n==7)as u64"));
    let set_mode =
        |mode| fs::set_permissions(fixture.path("cases/double"), Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    let run = Run::of(bound_by_permissions(&mut fixture.command(&["prove", "--pin"])));
    set_mode(0o755).unwrap();
    run.exits(2).says(&["input  │ 7", "cannot save it"]);
}

#[test]
fn a_read_only_workspace_is_checked_with_one_note() {
    let (fixture, home) = (Fixture::double_up_to(9).with_own_builds(), Fixture::empty());
    fixture.solution("double/mine", &answer("n*2"));
    fs::set_permissions(&fixture.root, Permissions::from_mode(0o555)).unwrap();
    let runs = [home.path("cache"), fixture.path("cache")].map(|caches| {
        let mut check = fixture.command(&["check"]);
        Run::of(bound_by_permissions(check.env("XDG_CACHE_HOME", caches)))
    });
    fs::set_permissions(&fixture.root, Permissions::from_mode(0o755)).unwrap();
    for (run, place) in runs.into_iter().zip(["cache/golf", "for this run only"]) {
        let run = run.exits(0).says(&["2 pass", &format!("{place} and no version is kept")]);
        assert_eq!(run.stdout.matches("kept").count(), 1);
    }
    assert_eq!(fs::read_dir(&fixture.root).unwrap().count(), 2);
}
