//! However a file was saved, it gets the clean file's verdict or an error that names it.

use std::fs;
use std::os::unix::fs::symlink;

use crate::fixture::{Fixture, Run, answer};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_editors_files_get_the_same_verdict_and_score() {
    let fixture = Fixture::empty();
    let clean =
        "fn main(){print!(\"{}\n\",std::io::read_to_string(std::io::stdin()).unwrap().len())}";
    fixture
        .write("cases/größe/puzzle.toml", "\u{feff}compare = \"exact\"\r\nsamples = 0")
        .case("größe/clean", "a\nb\n", "4\n")
        .case("größe/windows", "\u{feff}a\r\nb\r\n", "\u{feff}4\r\n")
        .case("größe/deep/er/no newline", "a\nb", "4")
        .write("cases/größe/SHOUT.IN", utf16("a\r\nb\r\n"))
        .write("cases/größe/SHOUT.ANS", utf16("4\r\n"))
        .write("cases/größe/clean.ans", "4\r\n")
        .write("elsewhere/linked.rs", clean)
        .write("elsewhere/more/empty.in", "")
        .write("elsewhere/more/empty.out", "0")
        .solution("größe/my sol (1)", &format!("{clean}\n"))
        .write(
            "solutions/größe/NOTEPAD.RS",
            format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        );
    symlink(fixture.path("elsewhere/linked.rs"), fixture.path("solutions/größe/link.rs")).unwrap();
    symlink(fixture.path("elsewhere/more"), fixture.path("cases/größe/more")).unwrap();
    symlink("nobody.1234", fixture.path("solutions/größe/.#link.rs")).unwrap();
    for litter in
        ["a.rs~", ".a.rs.swp", "a.rs.bak", "._a.rs", "._a.in", ".DS_Store", "#a.rs#", "a.in~"]
    {
        for folder in ["cases", "solutions", "cases/größe", "solutions/größe"] {
            fixture.write(&format!("{folder}/{litter}"), b"\xff\0");
        }
    }
    let run = fixture.golf(&["check", "--json"]).exits(0);
    assert_eq!(run.json()["puzzles"][0]["solutions"].as_array().unwrap().len(), 3);
    for name in ["my sol (1)", "NOTEPAD", "link"] {
        let solution = run.solution(name);
        assert_eq!(
            [&solution["bytes"], &solution["rank"], &solution["stored"]],
            [clean.len(), 1, 5]
        );
    }
    fixture.golf(&["check", "solutions/größe/NOTEPAD.RS"]).exits(0).recorded();
}

#[test]
fn a_verbatim_puzzle_keeps_its_bytes() {
    let fixture = Fixture::empty();
    fixture
        .write("cases/raw/a.in", b"\xef\xbb\xbf\xff\r\n\0")
        .write("cases/raw/a.out", "7")
        .solution(
            "raw/count",
            "fn main(){print!(\"{}\",std::fs::read(\"/dev/fd/0\").unwrap().len())}",
        );
    fixture.golf(&["check"]).exits(2).recorded();
    fixture
        .write("cases/raw/puzzle.toml", "verbatim = true\ncompare = 'exact'")
        .golf(&["check"])
        .exits(0);
}

#[test]
fn every_problem_is_listed_in_one_run_and_stops_no_other_puzzle() {
    let fixture = Fixture::double();
    fixture
        .solution("double/mine", &answer("n*2"))
        .solution("duble/lost", "")
        .write("cases/bare/README.md", "")
        .case("keys/a", "", "")
        .write("cases/keys/puzzle.toml", "\ntimeot = '1s'\ncompare = 'fuzzy'")
        .case("mess/twins", "1\n", "2\n")
        .write("cases/mess/twins.ans", "3\n")
        .write("cases/mess/no-output.in", "")
        .write("cases/mess/no-input.out", "")
        .case("mess/illegal", "x\n", "")
        .case("mess/mistaken", "2\n", "5\n")
        .solution("mess/reference", &answer("n*2"))
        .solution("mess/a.arg", "")
        .solution("mess/huge", &" ".repeat(2 << 20))
        .write("solutions/mess/latin.rs", b"//\xe9");
    symlink("..", fixture.path("cases/mess/loop")).unwrap();
    symlink("self.rs", fixture.path("solutions/mess/self.rs")).unwrap();
    fixture.write("cases/mess/vast.out", "");
    fs::File::create(fixture.path("cases/mess/vast.in")).unwrap().set_len(1 << 33).unwrap();
    fixture.golf(&["check"]).exits(2).says(&[
        "solutions/duble: there is no puzzle cases/duble",
        "did you mean `double`?",
        "cases/bare: it has no cases",
        "cases/keys/puzzle.toml:2: unknown key `timeot`, expected one of `compare`, `timeout`",
        "cases/keys/puzzle.toml:3: unknown variant `fuzzy`",
        "cases/mess/twins.ans: it disagrees with cases/mess/twins.out",
        "cases/mess/no-output.in: half a case",
        "cases/mess/no-input.out: half a case",
        "cases/mess/illegal.in: the reference refuses",
        "cases/mess/mistaken.in: the reference gives another output",
        "a.arg.rs: unknown form `arg`",
        "huge.rs: it is larger than the limit of 1.0 MiB",
        "vast.in: it is larger than the limit of 64.0 MiB",
        "latin.rs: it is not UTF-8",
        "cases/mess/loop: this link leads back to itself",
        "self.rs: this link leads back to itself",
    ]);
    fixture.golf(&["check", "double"]).exits(0);
    let without_rustc = Run::of(fixture.command(&["check"]).env("PATH", ""));
    without_rustc.exits(2).recorded();
}

#[test]
fn broken_puzzle_code_is_named_and_never_blamed_on_an_answer() {
    let domain = |body| format!("pub fn inputs()->impl Iterator<Item=String>{{{body}}}");
    let judge = |body| format!("pub fn nearest(_:&str,_:&str,_:&str)->String{{{body}}}");
    for (path, code, complaint) in [
        ("cases/double/judge.rs", judge("panic!(\"oops\")"), "judge.rs: the judge is broken"),
        ("cases/double/judge.rs", judge("1"), "judge.rs: the judge is broken: it does not build"),
        (
            "cases/double/judge.rs",
            judge("\"0\".into()"),
            "judge.rs: the judge rejects the stored output",
        ),
        (
            "cases/double/domain.rs",
            domain("(0..9).map(|n|(9/(5-n)).to_string())"),
            "domain.rs: the generator is broken",
        ),
        (
            "cases/double/domain.rs",
            domain("(0u64..).map(|n|n.to_string())"),
            "passes the limit of 50,000,000 inputs",
        ),
        ("cases/double/domain.rs", domain("None.into_iter()"), "it gives no inputs"),
        (
            "cases/double/domain.rs",
            domain("[\"x\".into()].into_iter()"),
            "the reference ended with status 101 on the input `x`",
        ),
        ("solutions/double/reference.rs", "fn".into(), "reference.rs: the reference is broken"),
        (
            "cases/double/puzzle.toml",
            "[forms.fn]\ntype='fn()'\ncall='g()'".into(),
            "the driver of the form `fn`",
        ),
    ] {
        let fixture = Fixture::double_up_to(9);
        let (name, source) = if path.ends_with("toml") {
            ("double/a.fn", "||()".into())
        } else {
            ("double/a", answer("n*2"))
        };
        let run = fixture
            .solution(name, &source)
            .write(path, code)
            .golf(&["check"])
            .exits(2)
            .says(&[complaint]);
        assert!(!run.stdout.contains('✗'), "{}", run.stdout);
    }
}

#[test]
fn the_log_goes_to_stderr_when_asked_for() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", &answer("n*2"));
    let check = |level| Run::of(fixture.command(&["check", "--json"]).env("GOLF_LOG", level));
    check("loud").exits(2).recorded();
    let logged = check("debug").exits(0).says(&["build", "process", "cache"]);
    assert_eq!(logged.solution("mine")["verdict"], "pass");
    assert_eq!(check("").exits(0).stderr, "");
}
