//! `cases.txt`, from `golf new --cases` to a failure's line.

use std::process::Command;

use crate::fixture::{Fixture, Run};

const ROTATE: &str = "Test cases:\n\n[1,2,3], 1 -> [2,3,1]\n[4], 0     -> [4] # unchanged\n";

/// A program that prints `output`, given its one line of input as `s`.
fn program(output: &str) -> String {
    format!("fn main(){{for s in std::io::stdin().lines(){{let s=s.unwrap();print!({output})}}}}")
}

#[test]
fn a_paste_and_a_function_are_all_that_a_puzzle_needs() {
    let fixture = Fixture::empty();
    fixture.golf_with_stdin(&["new", "rotate", "--cases", "-"], ROTATE).exits(0).recorded();
    assert_eq!(fixture.read("cases/rotate/cases.txt"), ROTATE);
    let signature = "//: fn(&[i32], usize) -> Vec<i32>\n";
    fixture.solution("rotate/a.fn", &format!("{signature}|a,n|[&a[n..],&a[..n]].concat()"));
    fixture.solution("rotate/b.fn", &format!("{signature}|a,_|a.into()"));

    let run = fixture.golf(&["check", "--json"]).exits(1);
    let right = run.solution("a.fn");
    assert_eq!([&right["bytes"], &right["stored"], &right["rank"]], [31, 2, 1]);
    let failure = ["on the case cases.txt:3", "- [2, 3, 1]", "+ [1, 2, 3]", "at [0]"];
    let report = fixture.golf(&["check"]).says(&failure).stdout;
    let (_, repeat) = report.split_once("repeat │ golf").unwrap();
    let script = format!("\"$0\"{}", repeat.lines().next().unwrap());
    let mut shell = Command::new("sh");
    shell.current_dir(&fixture.root).args(["-c", &script, env!("CARGO_BIN_EXE_golf")]);
    Run::of(&mut shell).exits(1).says(&["[1, 2, 3]"]);
    let typed = fixture.golf_with_stdin(&["run", "rotate/a.fn"], "[7 8 9] 2").exits(0);
    fixture.golf_with_stdin(&["run", "rotate/a.fn"], "[7] -1").exits(1).recorded();
    assert_eq!(typed.stdout.trim_end(), "[9, 7, 8]");

    fixture.golf_with_stdin(&["new", "rotate", "--cases", "-"], "1 -> 2").exits(2);
    assert_eq!(fixture.read("cases/rotate/cases.txt"), ROTATE);
}

#[test]
fn a_program_reads_the_side_and_prints_a_value() {
    let fixture = Fixture::empty();
    let cases = "\"[1, 2]\" -> [1,2]\n'a b' => \"a b\"\n0.334 -> 0.333\nÉ -> é\nTruthy:\n1\n";
    fixture.write("cases/echo/cases.txt", cases).solution("echo/a", &program("\"{s}\""));
    fixture.golf(&["check"]).exits(1).recorded();
    fixture.write("cases/echo/puzzle.toml", "tolerance = 0.01\nignore-case = true");
    fixture.golf(&["check"]).exits(0).recorded();
    // A pair of files is still compared as text.
    fixture.case("echo/file", "[1, 2]\n", "[1,2]\n").golf(&["check"]).exits(1).recorded();
}

#[test]
fn a_doubtful_paste_is_refused_until_it_is_mended_or_confirmed() {
    let (fixture, escaped) = (Fixture::empty(), "ab -> 2\na\\tb -> 3\n");
    fixture.golf_with_stdin(&["new", "p", "--cases", "-"], escaped).exits(2).recorded();
    fixture.solution("p/a.fn", "|s:&str|s.len()").golf(&["check"]).exits(2);
    let saved = fixture.read("cases/p/cases.txt");
    fixture.write("cases/p/cases.txt", saved.replace("a\\tb", "'a\\tb'")).golf(&["check"]).exits(0);
    fixture.write("cases/p/cases.txt", escaped).golf(&["check"]).exits(1);
}

#[test]
fn an_unclear_line_stops_the_puzzle_with_its_number() {
    let (fixture, unclear) = (Fixture::empty(), "1 -> 2\nand so on\n3 -> 4 or 5\n");
    let run = fixture.golf_with_stdin(&["new", "p", "--cases", "-"], unclear);
    run.exits(2).recorded();
    assert_eq!(fixture.read("cases/p/cases.txt"), unclear);
    fixture.golf(&["check"]).exits(2).recorded();
    fixture.golf_with_stdin(&["new", "q", "--cases", "-"], "").exits(2).recorded();
    fixture.golf(&["new", "q", "--cases", "absent"]).exits(2).says(&["absent: cannot read"]);
    assert!(!fixture.path("cases/q").exists());
}

#[test]
fn a_refused_paste_is_tried_again_with_its_separator() {
    let (fixture, rows) = (Fixture::empty(), "1 2 3\n4 5 9\n6 7 13\n");
    fixture.golf_with_stdin(&["new", "p", "--cases", "-"], rows).exits(2).recorded();
    let again = ["new", "p", "--cases", "-", "--separator", " "];
    fixture.golf_with_stdin(&again, rows).exits(0).recorded();
    assert_eq!(fixture.read("cases/p/cases.txt.1.bak"), rows);
    fixture.solution("p/a.fn", "|a:u8,b:u8|a+b").golf(&["check"]).exits(0).recorded();
}

#[test]
fn a_judge_is_given_values() {
    let fixture = Fixture::empty();
    let new = ["new", "p", "--cases", "-", "--with", "judge"];
    fixture.golf_with_stdin(&new, "[3, 1, 3] -> 0\n[1, 2] -> 1\n").exits(0);
    fixture.solution("p/last.fn", "|a:&[u8]|a.len()-1").solution("p/first.fn", "|a:&[u8]|0");
    let verdicts = || {
        let run = fixture.golf(&["check", "--json"]);
        ["last.fn", "first.fn"].map(|name| run.solution(name)["verdict"].clone())
    };
    assert_eq!(verdicts(), ["wrong-answer"; 2]);
    let judge =
        "pub fn accepts(list: &[i32], at: usize) -> bool { list.get(at) == list.iter().max() }";
    fixture.write("cases/p/judge.rs", judge);
    assert_eq!(verdicts(), ["pass", "wrong-answer"]);
}

#[test]
fn a_file_of_notes_is_skipped_with_a_note() {
    let fixture = Fixture::double();
    fixture.solution("double/a", &crate::fixture::answer("n*2"));
    for notes in [&b"To do:\nadd a large case\n"[..], b"caf\xe9"] {
        let run = fixture.write("cases/double/cases.txt", notes).golf(&["check"]);
        run.exits(0).recorded();
    }
}
