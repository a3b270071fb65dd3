//! `golf expr` through the real binary, in a folder that is no workspace.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use crate::fixture::Fixture;

const HOPELESS: &str = "--var n=48,50,54,56,57,61 --goal=20011,17,160637,9035,-77123,4";

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_golf"));
    command.arg("expr").args(args.split(' ')).current_dir(folder).env("TMPDIR", folder);
    command
}

/// Runs the command, checks its status and that it left nothing behind, and gives what it printed.
#[track_caller]
fn expr(args: &str, expected_status: i32) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let Output { status, stdout, stderr } = command(folder.path(), args).output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(expected_status), "{args}\n{stdout}{stderr}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    (stdout.lines().map(String::from).collect(), stderr)
}

#[test]
fn stdout_holds_only_the_shortest_expressions() {
    let (found, summary) = expr("--type u8 --var n=48,50,54,56 --goal=0,2,6,8 --answers 99", 0);
    assert!(found.contains(&"n&15".into()) && found.contains(&"n-48".into()), "{found:?}");
    assert!(found.iter().all(|text| text.len() == 4), "{found:?}");
    assert!(summary.starts_with("tried "), "{summary}");
    assert!(summary.ends_with(" s; fully searched up to 4 bytes\n"), "{summary}");
}

#[test]
fn the_examples_in_the_help_find_answers() {
    let help = expr("--help", 0).0;
    let examples: Vec<_> =
        help.iter().filter_map(|line| line.strip_prefix("  golf expr ")).collect();
    assert!(examples.len() > 3);
    for example in examples {
        let args = example.split("  ").next().unwrap().replace('\'', "");
        assert!(!expr(&args, 0).0.is_empty());
    }
}

#[test]
fn names_do_not_clash_with_the_checking_program() {
    let (found, _) = expr("--var row=1,20,300 --var answer=4000,-7,9 --goal -3999,27,291", 0);
    assert_eq!(found, ["row-answer"]);
}

#[test]
fn the_widest_values_survive_the_trip_to_rustc() {
    let args =
        format!("--type u128 --var n=1,7 --goal={},{} --binds *", u128::MAX - 1, u128::MAX - 7);
    assert_eq!(expr(&args, 0).0, ["!n"]);
}

#[test]
fn the_goal_may_be_an_expression_of_any_type() {
    assert_eq!(expr("--var n=1..=30 --goal-expr n%3==0&&n%5==0", 0).0, ["n%15<1"]);
    assert_eq!(expr("--type u64 --var n=33,40,63 --goal-expr 2*(1<<n-1)", 0).0, ["1<<n"]);
    assert_eq!(expr("--type u8 --var c:char='4','7' --goal-expr c.len_utf8()+4", 0).0, ["5"]);
    let words =
        r#"--var n=4,8,2,6 --goal-expr ["a,b","c"][(n%4/2)as(usize)] --distinct --modulo 2"#;
    assert!(expr(words, 0).0.contains(&"n/2".into()));
}

#[test]
fn typed_variables_are_cast_and_tables_are_confirmed() {
    assert_eq!(
        expr("--var c:u8=b'a',0x62 --type usize --goal=97,98 --max-literal 0", 0).0,
        ["c as usize"]
    );
    let args = r#"--type u8 --var i:usize=0..5 --goal b"G\"\\\x80f" --max-literal 0"#;
    assert_eq!(expr(args, 0).0, [r#"b"E Z~d"[i]+2"#]);
}

#[test]
fn finding_nothing_is_status_1_and_says_what_to_raise() {
    for (limit, advice) in [
        ("--max-length 6", "up to 6 bytes\nnothing found; raise --max-length"),
        ("--budget 50ms", "raise --budget"),
        ("--max-length 8 --memory 10KiB", "a larger --memory"),
    ] {
        let (found, summary) = expr(&format!("{HOPELESS} {limit}"), 1);
        assert!(found.is_empty() && summary.contains(advice), "{summary}");
    }
}

#[test]
fn bad_usage_is_status_2_and_names_the_fault() {
    for (args, fault) in [
        ("--var n=1,2,3 --goal=1,2", "3 for `n` and 2 for the goal"),
        ("--type u8 --var n=256 --goal=1", "256 is out of range for u8 (0 to 255)"),
        ("--type u8 --var n=1 --goal=-1", "--goal: -1 is out of range"),
        ("--var n=1,2,1 --goal=5,6,7|8", "rows 1 and 3 have the same variables"),
        ("--var fn=1 --goal=1", "`fn` is a keyword"),
        ("--var gen=1 --goal=1", "`gen` is a keyword"),
        ("--var a+b=1 --goal=1", "`a+b` is not a Rust name"),
        ("--var \u{1b}=1 --goal=1", r"`\u{1b}` is not a Rust name"),
        ("--var n --goal=1", "NAME=VALUES"),
        ("--var n=1 --var n=2 --goal=1", "two variables are named `n`"),
        ("--var n=1,,2 --goal=1", "stray comma"),
        ("--var n=1.5 --goal=1", "not a decimal integer"),
        ("--var n=0.. --goal=1", "more than 100000 values"),
        ("--var n=1 --goal=5..5", "is empty"),
        ("--var n=1,2 --goal=true,3", "among truth values"),
        ("--var n=1 --goal=1 --modulo 0", "--modulo: the modulus must be at least 1"),
        ("--var n=1 --goal=1 --modulo x", "--modulo: `x` is not"),
        ("--var n=1 --goal=t --modulo 2", "--modulo: a truth value"),
        ("--var n:f32=1 --goal=1", "--var: `f32` is not an integer type"),
        ("--var n=1u8 --goal=1", "1u8 is not of type i32"),
        ("--var c:char=a --goal=1", "`a` is not a character"),
        ("--var n=1,2 --goal=1|2,3 --distinct", "--goal: `1|2` allows several"),
        ("--var n=1,1 --distinct", "rows 1 and 2 have the same variables"),
        ("--var n=1 --goal-expr m", "--goal-expr: rustc refuses it: cannot find value `m`"),
        ("--var n=1,0 --goal-expr 5/n", "on row 2 (n=0)"),
        ("--var a=1,2 --var b=1 --goal-expr a", "2 for `a` and 1 for `b`"),
        ("--var n=1 --goal=7 --modulo 7", "below its modulus"),
        ("--type f32 --goal=1", "not an integer type"),
    ] {
        let (found, message) = expr(args, 2);
        assert!(found.is_empty() && message.contains(fault), "{args}: {message}");
    }
}

#[test]
fn ctrl_c_reports_how_far_the_search_came_and_tidies_up() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(folder.path(), &format!("{HOPELESS} --jobs 2"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The cache is opened once signals are caught and rustc is found.
    let has_cache = |entry: std::fs::DirEntry| entry.path().join("entries").exists();
    while !folder.path().read_dir().unwrap().flatten().any(has_cache) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    assert_eq!((status.signal(), stdout), (Some(libc::SIGINT), Vec::new()));
    assert!(String::from_utf8(stderr).unwrap().ends_with("nothing found before the interrupt\n"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_answer_before_a_cast_or_a_dot_has_its_type_by_itself() {
    let query = "expr --var n:u64=33,34,35 --type u64 --goal=8589934592,17179869184,34359738368 --max-length 6 --binds";
    let status =
        |binds| Fixture::empty().golf(&Vec::from_iter(query.split(' ').chain([binds]))).status;
    assert_eq!(["*", "as", "."].map(status), [Some(0), Some(1), Some(1)]);
}

#[test]
fn strings_are_hashed_into_a_table() {
    let days = "--var s:&str=Mon,Tue,\"Wed\",Thu";
    assert_eq!(expr(&format!("{days} --type u8 --goal=65,66,67,65"), 0).0[0].get(..2), Some("b\""));
    assert!(
        expr(&format!("{days} --goal=\"ab\",\"cd\",\"ef\",\"gh\""), 0).0[0].ends_with("*2..][..2]")
    );
    assert!(expr(&format!("{days} --distinct --modulo 4"), 0).0[0].ends_with("%4"));
    for (args, cause) in
        [("--goal=1,2", "lengths differ"), ("--var n=1 --distinct", "a string goes with")]
    {
        assert!(expr(&format!("{days} {args}"), 2).1.contains(cause));
    }
    assert!(expr("--var s:&str=a,a --goal=1,2", 2).1.contains("two values"));
}
