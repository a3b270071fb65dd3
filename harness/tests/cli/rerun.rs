//! A failure can be met again: by the command that its report prints, and by pinning it.

use std::path::Path;
use std::process::Command;

use crate::fixture::{Fixture, Run, answer};

/// Runs the `repeat` command of a report in a shell.
fn repeated(fixture: &Fixture, report: &Run) -> Run {
    let command = report.stdout.lines().find_map(|line| line.strip_prefix("  repeat │ ")).unwrap();
    let folder = Path::new(env!("CARGO_BIN_EXE_golf")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    Run::of(Command::new("sh").current_dir(&fixture.root).env("PATH", path).args(["-c", command]))
}

#[test]
fn a_failure_is_repeated_whatever_its_names() {
    let fixture = Fixture::empty();
    for (puzzle, name, case) in [("p", "a", "a.in"), ("-p", "-a", "-c"), ("p\n", "a\n", "c\n")] {
        fixture.write(&format!("-w\n/cases/{puzzle}/a.in"), "1");
        fixture.write(&format!("-w\n/cases/{puzzle}/a.out"), "2");
        fixture.write(&format!("-w\n/cases/{puzzle}/{case}.in"), "7");
        fixture.write(&format!("-w\n/cases/{puzzle}/{case}.out"), "14");
        fixture.write(&format!("-w\n/solutions/{puzzle}/{name}.rs"), answer("n+1"));
        let report = fixture.golf(&["-C-w\n", "check", "--", puzzle]).exits(1);
        assert_eq!(repeated(&fixture, &report).exits(1).recorded().stdout, "8\n");
    }
}

#[test]
fn the_failing_case_is_repeated_among_cases_with_one_input() {
    let fixture = Fixture::double();
    fixture.case("double/one-again", "1\n", "3\n").solution("double/mine", &answer("n*2"));
    repeated(&fixture, &fixture.golf(&["check"]).exits(1)).exits(1).recorded();
}

#[test]
fn a_gamble_is_lost_each_time_that_it_is_repeated() {
    let fixture = Fixture::double();
    let toss = "n*2+std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(),0)%2";
    let report = fixture.solution("double/mine", &answer(toss)).golf(&["check"]).exits(1);
    for _ in 0..8 {
        repeated(&fixture, &report).exits(1);
    }
}

#[test]
fn any_input_is_repeated_and_any_counterexample_is_pinned() {
    let read = "let i=std::fs::read(\"/dev/fd/0\").unwrap()";
    let fixture = Fixture::empty();
    fixture.solution(
        "p/mine",
        &format!("fn main(){{{read};print!(\"{{}}\",i.len()*(i==b\"a\\n\")as usize)}}"),
    );
    for (input, tail, config) in [
        (r#""a\0b\n".into()"#, r#"b"""#, ""),
        (r#""x".repeat(200_000)+"\0\n""#, r#"b"""#, ""),
        (r#""\u{feff}a\r\nb\r".into()"#, r#"b"""#, ""),
        (r#""\u{feff}a\r\nb\r".into()"#, r#"b"""#, "verbatim = true"),
        (r#""b\n".into()"#, r#"b"\xff\0\r\n""#, ""),
        (r#""b\n".into()"#, r#"b"\r""#, "compare = 'exact'"),
    ] {
        let _ = std::fs::remove_dir_all(fixture.path("cases/p"));
        let output = if config.contains("exact") { "2" } else { "2\n" };
        fixture.case("p/first.verbatim", "a\n", output).write("cases/p/puzzle.toml", config);
        let domain =
            format!("pub fn inputs()->impl Iterator<Item=String>{{[{input}].into_iter()}}");
        let reference = format!(
            "use std::io::*;fn main(){{{read};print!(\"{{}}\",i.len());\
             if i!=b\"a\\n\"{{stdout().write_all({tail}).unwrap()}}}}"
        );
        fixture.write("cases/p/domain.rs", domain).solution("p/reference", &reference);

        let failure =
            || fixture.golf(&["check", "--json"]).exits(1).solution("mine")["failure"].clone();
        let generated = failure();
        let size: String =
            generated["expected"].as_str().unwrap().matches(char::is_numeric).collect();
        let report = fixture.golf(&["prove", "--pin"]).exits(1);
        repeated(&fixture, &report).exits(1).says(&[&format!("expect │ {size}"), "wrong-answer"]);
        let pinned = failure();
        assert!(pinned["case"].as_str().unwrap().starts_with("pinned-"), "{input}");
        let file = format!("cases/p/{}.in", pinned["case"].as_str().unwrap());
        assert!(fixture.read(&file) == generated["input"], "{input}");
        let expected = [pinned, generated]
            .map(|it| it["expected"].as_str().unwrap().trim_end_matches('\n').to_owned());
        assert_eq!(expected[0], expected[1]);
    }
}
