//! `golf shorten`. Each search is ended by Ctrl-C once it has done enough, so none depends on speed.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::fixture::{Fixture, Run, answer};

const READABLE: &str = r#"//! Doubles a number.
const FACTOR: u64 = 2;

fn double(number: u64) -> u64 {
    number * FACTOR
}

fn main() {
    let line: String = std::io::stdin().lines().next().unwrap().expect("a line");
    let number: u64 = line.parse().expect("a number");
    println!("{}", double(number));
}
"#;

const FUNCTION_FORM: &str =
    "[forms.fn]\ntype = 'fn(u8)'\ncall = 'f(input.trim().parse().unwrap());'";

/// Searches until a gain to at most `bytes` is told, then calls `meanwhile` and presses Ctrl-C.
pub fn shorten_to(fixture: &Fixture, args: &[&str], bytes: usize, meanwhile: impl FnOnce()) -> Run {
    let mut command = fixture.command(&[&["shorten", "--budget=5m", "-j1"], args].concat());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stderr, mut told) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    let size = |line: &str| line.split_whitespace().nth(1)?.parse::<usize>().ok();
    while told.lines().last().and_then(size).is_none_or(|size| size > bytes) {
        assert_ne!(stderr.read_line(&mut told).unwrap(), 0, "it never reached {bytes}:\n{told}");
    }
    meanwhile();
    Run::of(Command::new("kill").args(["-INT", &child.id().to_string()])).exits(0);
    stderr.read_to_string(&mut told).unwrap();
    Run { stderr: told, ..child.wait_with_output().unwrap().into() }
}

#[test]
fn a_readable_answer_is_shortened_and_proved_and_no_file_changes() {
    let fixture = Fixture::double_up_to(50);
    fixture.solution("double/mine", READABLE);
    let run = shorten_to(&fixture, &["double/mine"], 125, || ()).exits(0);
    let best = run.says(&["proved on 2 cases, all 50 inputs"]).stdout;
    assert!(best.starts_with("fn main(){") && best.trim_end().len() <= 125, "{best}");
    assert_eq!(fixture.read("solutions/double/mine.rs"), READABLE);
    fixture.solution("double/short", &best).golf(&["prove", "double/short"]).exits(0);
}

#[test]
fn a_function_is_written_back_and_its_old_version_kept() {
    let fixture = Fixture::double_up_to(50);
    let old = "|number: u8| { let twice = number + number; println!(\"{}\", twice); }";
    fixture.write("cases/double/puzzle.toml", FUNCTION_FORM).solution("double/mine.fn", old);
    let run = shorten_to(&fixture, &["double/mine.fn", "--write"], 20, || ()).exits(0);
    assert_eq!(fixture.read("solutions/double/mine.fn.rs"), run.stdout.trim_end());
    let (_, kept) = run.stderr.split_once("the old version is in ").unwrap();
    assert_eq!(fixture.read(kept.trim()), old);
}

#[test]
fn arguments_reach_the_candidates() {
    let fixture = Fixture::double();
    let source = "use std::env;\nfn main() { let word = env::args().nth(1).unwrap(); \
                  println!(\"{}\", word.parse::<u64>().unwrap() * 2); }";
    fixture.solution("double/mine.args", source);
    let run = shorten_to(&fixture, &["double/mine.args"], 90, || ());
    run.exits(0).says(&["agrees with the original on 2 cases and"]);
}

#[test]
fn a_candidate_sees_the_same_arguments_as_a_program_alone() {
    let fixture = Fixture::double_up_to(50);
    let source = "fn main(){for a in std::env::args(){a.parse().map(|n:u8|print!(\"{}\",n*2+0));}}";
    fixture.solution("double/mine.args", source);
    let run = shorten_to(&fixture, &["double/mine.args"], source.len() - 2, || ()).exits(0);
    assert!(run.stdout.contains("args()") && !run.stdout.contains("+0"), "{}", run.stdout);
}

/// A puzzle with no input, and one answer.
fn printing(output: &str, source: &str) -> Fixture {
    let fixture = Fixture::empty();
    fixture.case("hole/only", "", output);
    fixture.solution("hole/mine", source);
    fixture
}

#[test]
fn a_helper_with_early_returns_becomes_an_iterator_and_one_case_is_a_proof() {
    let source =
        "fn is_prime(n: u32) -> bool { for d in 2..n { if n % d == 0 { return false; } } true }
        fn main() { for n in 2..=40 { if is_prime(n) { println!(\"{}\", n); } } }";
    let fixture = printing("2\n3\n5\n7\n11\n13\n17\n19\n23\n29\n31\n37\n", source);
    let run = shorten_to(&fixture, &["hole/mine"], 66, || ()).exits(0).says(&["; proved on"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
}

#[test]
fn one_awkward_construct_does_not_stop_work_on_the_rest() {
    let rest = "let unused = 1 + 2; let the_number = 6 * 7; println!(\"{}\", the_number);";
    for (head, awkward, printed, most) in [
        ("#!/usr/bin/env run\nfn main()", "", "", 30),
        ("#![no_main]\n#[unsafe(no_mangle)] extern \"C\" fn main()", "", "", 30),
        ("#![allow(overflowing_literals)] fn main()", "print!(\"{}\", 321u8 as char);", "A", 90),
        ("fn main()", "let kept = 1; print!(\"{}\", stringify!(kept + 1));", "kept + 1", 70),
        ("fn main()", "print!(\"{}\", line!());", "1", 50),
    ] {
        let fixture =
            printing(&format!("{printed}42\n"), &format!("{head} {{ {awkward} {rest} }}"));
        shorten_to(&fixture, &["hole/mine"], most, || ()).exits(0);
    }
}

#[test]
fn characters_are_counted_where_they_are_the_score() {
    let fixture = printing("éé\n", "fn main() { print!(\"\\u{e9}\\u{e9}\"); }");
    let run = shorten_to(&fixture, &["hole/mine", "--chars"], 23, || ()).exits(0);
    assert_eq!(run.says(&["-> 23 char"]).stdout, "fn main(){print!(\"éé\")}\n");
}

#[test]
fn a_step_that_is_right_only_by_luck_is_not_taken() {
    let source = "fn main() { let set: std::collections::HashSet<_> = \"ab\".chars().collect();
        let mut letters = Vec::from_iter(set); letters.sort(); for c in letters { print!(\"{}\", c); } }";
    let fixture = printing("ab", source);
    let best = shorten_to(&fixture, &["hole/mine"], 125, || ()).exits(0).stdout;
    assert!(best.contains("sort") || !best.contains("Hash"), "{best}");
}

#[test]
fn a_step_that_fails_on_one_rare_input_is_taken_back() {
    let fixture = Fixture::double_up_to(3000);
    let call = "[forms.fn]\ntype = 'fn(u64)'\ncall = 'f(input.trim().parse().unwrap());'";
    fixture.write("cases/double/puzzle.toml", call);
    fixture.solution("double/reference", &answer("if n==2345{7}else{n*2}"));
    fixture.solution("double/mine.fn", "|n| print!(\"{}\", if n == 2345 { 7 } else { n * 2 })");
    let run = shorten_to(&fixture, &["double/mine.fn"], 20, || ()).exits(0);
    let best = run.says(&["a proof failed"]).stdout;
    let proof = fixture.solution("double/short.fn", &best).golf(&["prove", "double/short.fn"]);
    proof.exits(0).says(&["all 3,000 inputs"]);
}

#[test]
fn the_values_that_occur_give_a_shorter_expression() {
    let fixture = Fixture::empty();
    for (input, output) in [(48, 0), (50, 2), (54, 6), (56, 8), (65, 1), (79, 15), (99, 3)] {
        fixture.case(&format!("low/{input}"), &format!("{input}\n"), &format!("{output}\n"));
    }
    fixture.write("cases/low/puzzle.toml", format!("derived = false\n{FUNCTION_FORM}"));
    fixture.solution("low/mine.fn", "|n|print!(\"{}\",n-n/16*16)");
    shorten_to(&fixture, &["low/mine.fn"], "|n|print!(\"{}\",n%16)".len(), || ()).exits(0);
}

#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", READABLE);
    let edit = || _ = fixture.solution("double/mine", "// mine");
    let run = shorten_to(&fixture, &["double/mine", "--write"], usize::MAX, edit);
    assert!(run.exits(2).says(&["changed during the search"]).stdout.contains("fn main(){"));
    assert_eq!(fixture.read("solutions/double/mine.rs"), "// mine");
}

#[test]
fn a_failing_answer_is_refused_and_so_is_writing_over_a_reference() {
    let fixture = Fixture::double_up_to(50);
    fixture.solution("double/wrong", &answer("n*3"));
    let run = fixture.golf(&["shorten", "double/wrong"]).exits(1);
    assert_eq!(run.says(&["only a passing answer"]).stdout, "");
    fixture.golf(&["shorten", "double/reference", "--write"]).exits(2).says(&["stays readable"]);
}

#[test]
fn a_function_gets_another_signature_and_a_counted_search_repeats() {
    let fixture = Fixture::empty();
    fixture.write("cases/first/cases.txt", "abc -> 97\nca -> 99\nb -> 98\n");
    fixture.write("cases/first/puzzle.toml", r#"inputs = ["str['a'..='c'; 1..=3]"]"#);
    fixture.solution("first/mine.fn", "//: fn(&str) -> u32\n|s|s.as_bytes()[0]as u32");
    let search = || {
        let run = fixture.golf(&["shorten", "first/mine.fn", "--candidates=20", "-j1"]).exits(0);
        (run.stdout, run.stderr.split_once("steps:").unwrap().1.to_owned())
    };
    let (best, steps) = search();
    assert!(
        best.contains("\n|s|s[0]") && steps.contains("signatures/other-argument"),
        "{best}{steps}"
    );
    assert_eq!(search(), (best.clone(), steps));
    fixture.solution("first/short.fn", &best).golf(&["check", "first/short.fn"]).exits(0);
}

#[test]
fn a_step_that_does_not_compile_is_repaired() {
    let fixture = Fixture::empty();
    fixture.write("cases/top/cases.txt", "1 -> 7\n3 -> 7\n4 -> 8\n7 -> 9\n");
    fixture.write("cases/top/puzzle.toml", "derived = false");
    let source =
        "//: fn(u8) -> u8\n|n|*Vec::from_iter((1..=n).map(|m|m*7%10)).iter().max().unwrap()";
    fixture.solution("top/mine.fn", source);
    let run = fixture.golf(&["shorten", "top/mine.fn", "--candidates=20", "-j1"]).exits(0);
    assert!(!run.says(&["  repair  "]).stdout.contains("from_iter"));
}

#[test]
fn a_closed_set_of_strings_is_hashed_with_the_keys_of_its_default_arm() {
    let fixture = Fixture::empty();
    let source = r#"fn main(){for a in std::env::args().skip(1){println!("{}",match&*a{"northern"=>"up","southern"=>"dn","eastward"=>"rt",_=>"lt"})}}"#;
    fixture
        .write("cases/way/puzzle.toml", "form = 'args'\nderived = false")
        .solution("way/mine", source);
    fixture.case("way/all", "northern southern eastward westward", "up\ndn\nrt\nlt\n");
    shorten_to(&fixture, &["way/mine"], 116, || ()).exits(0).says(&["keys/hash"]);
}

#[test]
fn a_map_that_is_filled_and_then_asked_is_hashed_too() {
    let fixture = Fixture::empty();
    let source = r#"fn main(){let mut m=std::collections::HashMap::new();for k in["northern","southern"]{m.insert(k,7);}for k in["eastward","westward"]{m.insert(k,9);}for a in std::env::args().skip(1){println!("{}",m[&*a])}}"#;
    fixture
        .write("cases/way/puzzle.toml", "form = 'args'\nderived = false")
        .solution("way/mine", source);
    fixture.case("way/all", "northern southern eastward westward", "7\n7\n9\n9\n");
    shorten_to(&fixture, &["way/mine"], 110, || ()).exits(0).says(&["keys/hash"]);
}

#[test]
fn a_quine_loses_its_indentation() {
    let text = "fn main() {\n    let s = ?;\n    print!(\"{}\", s.replacen('?', &format!(\"{s:?}\"), 1));\n}";
    let fixture = Fixture::empty();
    fixture.write("cases/self/puzzle.toml", "compare = 'quine'");
    fixture.solution("self/mine", &text.replacen('?', &format!("{text:?}"), 1));
    let best = fixture.golf(&["shorten", "self/mine", "--candidates=0"]).exits(0).stdout;
    assert!(best.starts_with("fn main(){let s=\"fn main(){let s=?;"), "{best}");
}
