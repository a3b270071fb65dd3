//! `golf import`. Each source lies in `from/`, inside the fixture's folder.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::fixture::{Fixture, Run, answer};

fn source(files: &[(&str, &str)]) -> Fixture {
    let fixture = Fixture::empty();
    fs::create_dir(fixture.path("from")).unwrap();
    for (path, text) in files {
        fixture.write(&format!("from/{path}"), text);
    }
    fixture
}

fn kattis(metadata: &str, more: &[(&str, &str)]) -> Fixture {
    let base =
        [("problem.yaml", metadata), ("data/sample/1.in", "1\n"), ("data/sample/1.ans", "2\n")];
    source(&[&base, more].concat())
}

fn companion() -> Value {
    json!({
        "name": "G. Doublé", "url": "https://example.com/g?a=1", "interactive": false,
        "timeLimit": 1500, "memoryLimit": 256,
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "tests": [{"input": "1\n", "output": "2\n"}, {"input": "21\r\n", "output": "42"}],
    })
}

fn import(fixture: &Fixture, path: &str) -> Run {
    fixture.golf(&["import", "p", path])
}

fn import_json(fixture: &Fixture, json: &Value) -> Run {
    fixture.golf_with_stdin(&["import", "p", "-"], &json.to_string())
}

/// Asserts that an import was refused for `reasons` and left nothing behind.
#[track_caller]
fn assert_refused(fixture: &Fixture, run: Run, reasons: &[&str]) {
    run.exits(2).says(reasons);
    for top in ["cases", "solutions"] {
        assert_eq!(fs::read_dir(fixture.path(top)).unwrap().count(), 0);
    }
}

/// The lines of `puzzle.toml` that are not comments.
fn settings(fixture: &Fixture) -> Vec<String> {
    let text = fixture.read("cases/p/puzzle.toml");
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect()
}

#[track_caller]
fn assert_sets(fixture: &Fixture, lines: &[&str]) {
    let settings = settings(fixture);
    assert!(lines.iter().all(|&line| settings.contains(&line.into())), "{settings:?}");
}

/// How many cases a right answer to `double` passes.
fn cases_passed(fixture: &Fixture) -> Value {
    let check = fixture.solution("p/mine", &answer("n*2")).golf(&["check", "--json"]).exits(0);
    check.solution("mine")["stored"].clone()
}

#[test]
fn an_oj_folder_or_its_test_folder() {
    for path in ["from", "from/test/"] {
        let fixture = source(&[
            ("a.out", "a compiled program"),
            ("test/sample-1.in", "\u{feff}1\r\n"),
            ("test/sample-1.out", "2"),
            ("test/._sample-1.in", "litter"),
            ("test/mine.IN.txt", "3\n"),
            ("test/mine.ans", "6\n"),
        ]);
        import(&fixture, path).exits(0).recorded();
        assert_eq!(fixture.read("cases/p/sample-1.in"), "1\n");
        assert_eq!(cases_passed(&fixture), 2);
    }
}

#[test]
fn a_kattis_package_with_groups_and_links() {
    for path in ["from", "from/problem.yaml", "from/data"] {
        let fixture = kattis(
            "name: {sv: Dubbel, en: Double}\nlimits:\n  time_limit: 2.5\n  memory: 64\n",
            &[
                ("data/sample/1.out", "only for show\n"),
                ("data/secret/a/big.in", "21\n"),
                ("data/secret/a/big.ans", "\n  42\n"),
                ("data/secret/a/big.desc", "a large one"),
                ("data/invalid_input/minus.in", "-1\n"),
                ("statement/problem.de.md", "Verdopple."),
                ("statement/problem.en.md", "Double it.\r\n"),
            ],
        );
        symlink("a", fixture.path("from/data/secret/b")).unwrap();
        for file in ["1.in", "1.ans"] {
            symlink(format!("../../sample/{file}"), fixture.path("from/data/secret/a").join(file))
                .unwrap();
        }
        import(&fixture, path).exits(0).recorded();
        assert_sets(&fixture, &[r#"compare = "tokens""#, r#"timeout = "2500ms""#]);
        assert_sets(&fixture, &[r#"memory = "64MiB""#, r#"stack = "64MiB""#]);
        assert_eq!(fixture.read("cases/p/README.md"), "# Double\n\nDouble it.\n");
        assert!(!fixture.path("cases/p/secret/b/1.in").is_symlink());
        fs::remove_dir_all(fixture.path("from")).unwrap();
        assert_eq!(cases_passed(&fixture), 5);
    }
}

#[test]
fn a_legacy_time_limit_comes_from_its_own_file() {
    for file in [(".timelimit", "3\n"), ("domjudge-problem.ini", "name='x'\ntimelimit = '3'\n")] {
        let fixture = kattis("validator_flags: space_change_sensitive", &[file]);
        import(&fixture, "from").exits(0);
        assert_sets(&fixture, &[r#"timeout = "3000ms""#, r#"memory = "2048MiB""#]);
    }
}

#[test]
fn what_a_kattis_package_loses_is_said_and_recorded() {
    let nothing = ("notes.txt", "");
    for (metadata, file, lost) in [
        ("validation: custom", nothing, "custom validator"),
        ("", ("output_validator/check.py", ""), "custom validator"),
        ("validation: custom interactive", nothing, "interactive"),
        ("type: [pass-fail, multi-pass]", nothing, "multi-pass"),
        ("validator_flags: sloppy", nothing, "the validator flag `sloppy`"),
        ("", ("data/sample/1.files/extra.in", ""), "arguments and files"),
        ("", ("problem_statement/problem.tex", ""), "not Markdown"),
        ("limits: {memory: 0}", nothing, "not a usable limit"),
        ("", ("data/sample/1.ans", ""), "printing nothing passes"),
    ] {
        let fixture = kattis(metadata, &[file]);
        import(&fixture, "from").exits(0).says(&["Not carried over", lost]);
        assert!(fixture.read("cases/p/puzzle.toml").contains(lost));
    }
}

#[test]
fn each_kattis_group_is_judged_by_its_own_flags() {
    let fixture = kattis(
        "constants: {eps: 0.1, n: {value: 9, words: nine}}",
        &[
            ("statement/problem.md", "{{n}}, {{n.words}}, {{eps.value}}, {{other}}"),
            ("data/sample/1.ans", "Yes 1\n"),
            ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"),
            ("data/secret/near/2.in", "2\n"),
            ("data/secret/near/2.ans", "Yes 1\n"),
            ("data/secret/near/3.in", "3\n"),
            ("data/secret/near/3.ans", "Yes 1\n"),
            ("data/secret/near/3.yaml", "output_validator_args: [case_sensitive]"),
            ("data/secret/rigid/testdata.yaml", "output_validator_flags: space_change_sensitive"),
            ("data/secret/rigid/4.in", "4\n"),
            ("data/secret/rigid/4.ans", "Yes 1"),
        ],
    );
    assert!(!import(&fixture, "from").exits(0).stdout.contains("Not carried over"));
    assert!(fixture.read("cases/p/README.md").ends_with("9, nine, 0.1, {{other}}\n"));

    let right = ["YES\x0b1", "yes 1.05\n", " Yes 1", "yes 1"];
    let program = |outputs: [&str; 4], end| {
        answer(&format!("{outputs:?}[n as usize-1]);({end}")).replace("println", "print")
    };
    let near = [
        ("sample/1", "Yes 1.05"),
        ("secret/near/2", "Yes 1.2"),
        ("secret/near/3", "yes 1"),
        ("secret/rigid/4", "Yes 1\n"),
    ];
    for (at, (_, output)) in near.into_iter().enumerate() {
        let mut outputs = right;
        outputs[at] = output;
        fixture.solution(&format!("p/near-{at}"), &program(outputs, ""));
    }
    fixture.solution("p/right", &program(right, ""));
    fixture.solution("p/exits", &program(right, "std::process::exit(3)"));
    let check = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(check.solution("right")["verdict"], "pass");
    assert_eq!(check.solution("exits")["verdict"], "crash");
    for (at, (case, _)) in near.into_iter().enumerate() {
        assert_eq!(check.solution(&format!("near-{at}"))["failure"]["case"], case);
    }

    fs::remove_dir_all(fixture.path("cases/p/secret/rigid")).unwrap();
    fixture.golf(&["check"]).exits(2).recorded();
}

#[test]
fn bad_metadata_is_refused() {
    let bomb: String = (1..30).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (metadata, reason) in [
        ("name: a\nlimits: [1", "problem.yaml: line "),
        ("just words", "not one map"),
        ("limits: {time_limit: fast}", "time_limit is `fast`"),
        ("limits: {memory: [1]}", "memory is"),
        ("limits: 5", "`limits`"),
        ("validator_flags: float_tolerance small", "`float_tolerance` lacks its number"),
        (&format!("k0: &a0 x\n{bomb}"), "too many levels or aliases"),
        (&"- ".repeat(20_000), "too many levels or aliases"),
    ] {
        let fixture = kattis(metadata, &[]);
        assert_refused(&fixture, import(&fixture, "from"), &[reason]);
    }
}

#[test]
fn companion_json_from_stdin() {
    let fixture = Fixture::empty();
    let run = import_json(&fixture, &companion()).exits(0).recorded();
    assert!(!run.stdout.contains("Not carried over"));
    assert_eq!(settings(&fixture), [r#"timeout = "1500ms""#, r#"memory = "256MiB""#]);
    let readme = fixture.read("cases/p/README.md");
    assert!(readme.starts_with("# G. Doublé\n\nSource: <https://example.com/g?a=1>\n"));
    assert_eq!(cases_passed(&fixture), 2);
}

#[test]
fn companion_json_as_windows_saves_it() {
    let windows = format!("\u{feff}{:#}\n", companion()).replace('\n', "\r\n");
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, windows.into_bytes()] {
        let fixture = Fixture::empty();
        import(fixture.write("p.json", bytes), "p.json").exits(0);
        assert_eq!(fixture.read("cases/p/sample-2.in"), "21\n");
        assert!(fixture.read("cases/p/README.md").starts_with("# G. Doublé\n"));
    }
}

#[test]
fn companion_json_as_a_script_writes_it() {
    let (fixture, mut json) = (Fixture::empty(), companion());
    json["timeLimit"] = "2000".into();
    json["memoryLimit"] = Value::Null;
    json["input"]["type"] = "STDIN ".into();
    assert!(!import_json(&fixture, &json).exits(0).stdout.contains("Not carried over"));
    assert_eq!(settings(&fixture), [r#"timeout = "2000ms""#]);
}

#[test]
fn companion_fields_stay_text() {
    let (fixture, mut json) = (Fixture::empty(), companion());
    json["name"] = "../../x\n<script>\u{1b}[2J".into();
    json["url"] = "javascript:alert(1)".into();
    json["interactive"] = true.into();
    json["input"] = json!({"type": "file", "fileName": "../in\u{1b}\nsamples = 1"});
    json["output"] = json!({"type": "file", "fileName": "out.txt"});
    let run = import_json(&fixture, &json).exits(0);
    let run = run.recorded();
    assert!(!run.stdout.contains('\u{1b}'));
    assert_eq!(settings(&fixture).len(), 2);
    let readme = fixture.read("cases/p/README.md");
    assert!(readme.starts_with(r"# ../../x \<script\>") && !readme.contains("javascript"));
    assert_eq!(cases_passed(&fixture), 2);
}

#[test]
fn bad_json_is_refused() {
    for (text, reason) in [
        ("", "it is empty"),
        ("<html>", "not a JSON object"),
        ("[{}]", "it is a list"),
        ("{\n\"tests\": [", "line 2"),
        (r#"{"name": "a"}"#, "missing field `tests`"),
        (r#"{"timeLimit": "1 s", "tests": [{}]}"#, "timeLimit is"),
        (r#"{"tests": []}"#, "no cases"),
        (r#"{"tests": [{"input": "", "output": ""}, {"input": "1"}]}"#, "test 2: half a case"),
    ] {
        let fixture = source(&[("p.json", text)]);
        assert_refused(&fixture, import(&fixture, "from/p.json"), &["from/p.json", reason]);
    }
}

#[test]
fn every_bad_case_is_listed_in_one_run() {
    let fixture = source(&[
        ("fine.in", "1"),
        ("fine.out", "2"),
        ("no-output.in", ""),
        ("no-input.ans", ""),
        ("twice.in", ""),
        ("twice.out", "1"),
        ("twice.ans", "2"),
        ("binary.in", "\0"),
        ("binary.out", ""),
        ("huge.out", ""),
    ]);
    fs::File::create(fixture.path("from/huge.in")).unwrap().set_len(1 << 40).unwrap();
    let reasons = [
        "from/no-output.in: half a case",
        "from/no-input.ans: half a case",
        "from/twice.ans: it disagrees with from/twice.out",
        "from/binary.in: it is not text",
        "from/huge.in: it is larger than the limit",
    ];
    assert_refused(&fixture, import(&fixture, "from"), &reasons);
}

#[test]
fn a_source_with_nothing_to_import_is_refused() {
    let fixture = source(&[("empty/problem.yaml", "type: interactive"), ("p.zip", "PK")]);
    fixture.write("from/oj/a/test/empty/notes.txt", "");
    for (path, reason) in [
        ("from/oj/a/test/empty", "no cases to import"),
        ("from", "such as from/empty"),
        ("from/oj", "such as from/oj/a"),
        (".", "it is a workspace"),
        ("from/empty", "the problem is interactive"),
        ("from/p.zip", "unpack it"),
        ("from/missing", "check that it exists"),
    ] {
        assert_refused(&fixture, import(&fixture, path), &[reason]);
    }
}

#[test]
fn no_link_pulls_in_a_file_from_outside() {
    for (link, target, reason) in [
        ("data/sample/1.ans", "private/1.ans", "leads out of from"),
        ("data/secret", "private", "leads out of from"),
        ("problem.yaml", "private/1.ans", "leads out of from"),
        (".timelimit", "private/1.ans", "leads out of from"),
        ("statement/problem.md", "private/1.ans", "leads out of from"),
        ("data/sample/loop", "from/data", "in a loop"),
        ("data/sample/1.ans", "from/data/sample/1.ans", "in a loop"),
        ("data/sample/1.ans", "nowhere", "leads nowhere"),
    ] {
        let fixture = kattis("", &[("statement/problem.tex", "")]);
        fixture.write("private/1.in", "secret").write("private/1.ans", "secret");
        let path = fixture.path("from").join(link);
        let _ = fs::remove_file(&path);
        symlink(fixture.path(target), path).unwrap();
        assert_refused(&fixture, import(&fixture, "from"), &[link, reason]);
    }
}

#[test]
fn names_that_collide_or_would_hide_lose_no_case() {
    let names = ["a b", "a-b", "A_B", "a-b-2", "#1", "1", "a\\b", "a\nb", "puzzle.toml/1", "--"];
    let fixture = source(&[]);
    for (number, name) in names.iter().enumerate() {
        fixture.write(&format!("from/{name}.in"), format!("{number}"));
        fixture.write(&format!("from/{name}.out"), format!("{}", number * 2));
    }
    import(&fixture, "from").exits(0);
    assert_eq!(cases_passed(&fixture), names.len());
}

#[test]
fn verbatim_keeps_bytes_that_are_not_text() {
    let fixture = source(&[("1.in", "\0\r\n"), ("1.out", "3")]);
    fixture.golf(&["import", "p", "from", "--verbatim"]).exits(0);
    assert_eq!(fixture.read("cases/p/1.in"), "\0\r\n");
    assert_eq!(settings(&fixture), ["verbatim = true"]);
}

#[test]
fn the_output_limit_admits_the_right_output() {
    let fixture = kattis("limits: {output: 1}", &[("data/sample/1.ans", &"2\n".repeat(1 << 20))]);
    import(&fixture, "from").exits(0).recorded();
}

#[test]
fn it_overwrites_nothing_and_stays_in_the_workspace() {
    let fixture = source(&[("1.in", "1"), ("1.out", "2")]);
    assert_refused(&fixture, fixture.golf(&["import", "../p", "from"]), &["cannot be a name"]);
    fixture.case("p/1", "mine", "mine");
    import(&fixture, "from").exits(2).recorded();
    assert_eq!(fixture.read("cases/p/1.in"), "mine");
}
