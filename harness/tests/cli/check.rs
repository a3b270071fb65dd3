//! `golf check`: verdicts, ranks, selection, forms and the cache.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use serde_json::json;

use crate::fixture::{Fixture, Run, answer, compiler, golf_in};

#[test]
fn the_report_ranks_passes_and_explains_each_kind_of_failure() {
    let fixture = Fixture::double_up_to(500);
    fixture
        .solution("double/times", &answer("n*2"))
        .solution("double/plus", &answer("n+n"))
        .solution("double/shift", &(answer("n<<1") + "\n"))
        .solution(
            "double/words.args",
            "fn main(){print!(\"{}\",2*std::env::args().nth(1).unwrap().parse::<u32>().unwrap())}",
        )
        .solution("double/off-by-one", &answer("n+1"))
        .solution("double/narrow", &answer("n as u8*2"))
        .solution("double/gives-up", &answer("if n>9{panic!(\"too big\")}else{n*2}"))
        .solution("double/typo", &answer("m*2"))
        .solution("double/nosy", &answer("env!(\"HOME\")"));
    let report = fixture.golf(&["check"]).exits(1).stdout;
    insta::assert_snapshot!(report.replace(&compiler(), "rustc"));
}

#[test]
fn the_json_has_every_promised_field() {
    let fixture = Fixture::double();
    fixture.solution("double/é", "fn main(){print!(\"2\")}//é");
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(
        (&run.json()["format"], &run.json()["puzzles"][0]["name"]),
        (&json!(1), &json!("double"))
    );
    let promised = json!({
        "name": "é", "path": "solutions/double/é.rs", "form": "stdin", "reference": false, "bytes": 26,
        "chars": 25, "rank": null, "verdict": "wrong-answer", "stored": 2, "generated": 0, "complete": false,
    });
    let solution = run.solution("é");
    promised
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&solution[key], value, "{key}"));
    let failure = ["input", "expected", "output", "message"].map(|key| &solution["failure"][key]);
    assert_eq!(failure, ["21\n", "42\n", "2", ""]);
}

#[test]
fn a_solution_is_selected_by_name_or_path_from_anywhere() {
    let fixture = Fixture::double();
    fixture.solution("double/good", &answer("n*2")).solution("double/bad", &answer("n"));
    let absolute = fixture.path("solutions/double/good.rs");
    for selector in ["double/good", "solutions/double/good.rs", absolute.to_str().unwrap()] {
        fixture.golf(&["check", selector]).exits(0);
    }
    Run::of(&mut golf_in(&fixture.path("solutions/double"), &["check", "good.rs"])).exits(0);
    Run::of(&mut golf_in("/".as_ref(), &["-C", fixture.root.to_str().unwrap(), "check", "double"]))
        .exits(1);
    fixture.golf(&["check", "duble"]).exits(2).recorded();
    fixture.golf(&["check", "double/god"]).exits(2).recorded();
    Fixture::double().golf(&["check"]).exits(2).recorded();
}

#[test]
fn the_repeat_command_repeats_the_failure() {
    let fixture = Fixture::double_up_to(500);
    fixture.solution("double/it's (odd)", &answer("n as u8*2"));
    let report = fixture.golf(&["check"]).exits(1).stdout;
    let command = report.lines().find_map(|line| line.strip_prefix("  repeat │ ")).unwrap();
    let script = format!("golf() {{ \"$GOLF\" \"$@\"; }}; {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("GOLF", env!("CARGO_BIN_EXE_golf")).current_dir(&fixture.root);
    Run::of(&mut shell).exits(1).recorded();
}

#[test]
fn samples_are_spread_over_the_domain_and_drawn_from_both_generators() {
    let fixture = Fixture::double_up_to(100_000);
    fixture
        .write("cases/double/puzzle.toml", "samples = 200")
        .write(
            "cases/double/random.rs",
            "pub fn input(pick:&mut dyn FnMut(u64)->u64)->String{(pick(9)+500_000).to_string()}",
        )
        .solution("double/right", &answer("n*2"))
        .solution("double/late", &answer("if n/10_000==9{0}else{n*2}"))
        .solution("double/beyond", &answer("n%100_000*2"));
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(run.solution("right")["generated"], 200);
    assert_eq!(run.solution("late")["verdict"], "wrong-answer");
    assert_eq!(run.solution("beyond")["failure"]["input"], "500000\n");
    fixture.golf(&["check", "double/right"]).exits(0).recorded();
    fixture.golf(&["check", "--stored-only"]).exits(0);
}

#[test]
fn a_judge_accepts_any_right_output_and_diffs_against_the_nearest() {
    let fixture = Fixture::empty();
    let judge = "pub fn nearest(_:&str,expected:&str,output:&str)->String{println!(\"debugging\");\
                 if output.starts_with('b'){\"b\\nb\\n\"}else{expected}.into()}";
    fixture
        .case("twice/only", "", "a\na\n")
        .write("cases/twice/judge.rs", judge)
        .write(
            "cases/twice/puzzle.toml",
            "[forms.upper]\noutput.translate = { from = 'ab', to = 'AB' }",
        )
        .solution("twice/other", "fn main(){print!(\"b\\nb\")}")
        .solution("twice/other.upper", "fn main(){print!(\"B\\nB\")}")
        .solution("twice/plain.upper", "fn main(){print!(\"b\\nb\")}")
        .solution("twice/mixed", "fn main(){print!(\"b\\na\")}");
    let run = fixture.golf(&["check", "--json"]).exits(1);
    let verdicts =
        ["other", "other.upper", "plain.upper"].map(|name| run.solution(name)["verdict"].clone());
    assert_eq!(verdicts, ["pass", "pass", "wrong-answer"]);
    assert_eq!(run.solution("mixed")["failure"]["expected"], "b\nb\n");
}

#[test]
fn a_function_must_be_reusable_and_stay_inside_its_driver() {
    let fixture = Fixture::double_up_to(50);
    fixture.write(
        "cases/double/puzzle.toml",
        "[forms.fn]\ntype = 'fn(u32)'\ncall = 'f(input.trim().parse().unwrap())'",
    );
    let answers = [
        ("closure", "|n|print!(\"{}\",n*2)//no newline", "pass"),
        (
            "named",
            "fn g(n:u32)->u32{if n>0{g(n-1)+2}else{0}}fn f(n:u32){print!(\"{}\",g(n))}",
            "pass",
        ),
        ("panics", "|n|{println!(\"{}\",n*2);panic!()}", "crash"),
        ("exits", "|n|{println!(\"{}\",n*2);std::process::exit(0)}", "crash"),
        ("once", "|n|unsafe{static mut K:u32=1;K+=1;print!(\"{}\",n*K)}", "wrong-answer"),
        ("escapes", "|_|()};let f:fn(u32)={|n|print!(\"{}\",n*2)", "loophole"),
        ("peeks", "|_|print!(\"{input}\")", "compile-error"),
    ];
    for (name, source, _) in answers {
        fixture.solution(&format!("double/{name}.fn"), source);
    }
    let run = fixture.golf(&["check", "--json"]).exits(1);
    for (name, _, verdict) in answers {
        assert_eq!(run.solution(&format!("{name}.fn"))["verdict"], verdict, "{name}");
    }
    assert!(run.solution("peeks.fn")["failure"]["message"].as_str().unwrap().contains("at 1:13"));
}

#[test]
fn a_site_brings_its_own_flags() {
    let fixture = Fixture::double();
    fixture
        .solution("double/wraps", &answer("(n+!0)*2+2"))
        .solution("double/old", &answer("{let gen=2;n*gen}"));
    for (site, verdicts) in [
        ("code.golf", ["pass", "compile-error"]),
        ("byte-heist", ["crash", "compile-error"]),
        ("ato", ["crash", "pass"]),
    ] {
        let run = fixture.golf(&["check", "--json", "--site", site]);
        assert_eq!(
            ["wraps", "old"].map(|name| run.solution(name)["verdict"].clone()),
            verdicts,
            "{site}"
        );
    }
}

#[test]
fn only_what_changed_is_run_again() {
    let fixture = Fixture::double_up_to(50).with_own_builds();
    let clock = "fn main(){print!(\"{:?}\",std::time::SystemTime::now())}";
    fixture.solution("double/clock", clock).solution("double/mine", &answer("n*2"));
    let printed = |args: &[&str]| fixture.golf(args).solution("clock")["failure"]["output"].clone();
    let cached = |folder| fs::read_dir(fixture.path("target/golf").join(folder)).unwrap().flatten();
    let programs = || cached("programs").count();
    let writes = || -> HashSet<_> {
        let written = |entry: &fs::DirEntry| entry.metadata().unwrap().modified().unwrap();
        cached("entries").map(|entry| (entry.file_name(), written(&entry))).collect()
    };
    let (first, built, written) = (printed(&["check", "--json"]), programs(), writes());

    fixture.solution("double/mine", &answer("n*2+0*n.pow(n as u32)+n/99"));
    assert_eq!((printed(&["check", "--json"]), programs()), (first.clone(), built + 1));
    assert_eq!(writes().difference(&written).count(), 3, "one build, its cases and its samples");
    let rerun =
        Run::of(fixture.command(&["check", "double/mine", "--rerun"]).env("GOLF_LOG", "debug"));
    assert!(rerun.stderr.contains("batch: served"), "{}", rerun.stderr);
    assert_eq!(
        printed(&["check", "--json", "--rerun"]),
        first,
        "a gambler's failure is remembered"
    );
    assert_eq!(programs(), built + 1);
}

#[test]
fn a_change_to_cases_rules_or_puzzle_code_is_never_hidden_by_the_cache() {
    let fixture = Fixture::double_up_to(50);
    fixture.solution("double/mine", &answer("format!(\"{} \",n%60*2)"));
    for (path, text) in [
        ("cases/double/puzzle.toml", "compare = 'exact'".to_owned()),
        ("cases/double/domain.rs", fixture.read("cases/double/domain.rs").replace("50", "70")),
        ("solutions/double/reference.rs", answer("n*2+n/40")),
    ] {
        fixture.golf(&["check"]).exits(0);
        let before = fs::read(fixture.path(path)).unwrap_or_default();
        fixture.write(path, text).golf(&["check"]).exits(1);
        fixture.write(path, before);
    }
    fixture.case("double/large", "60\n", "120\n").golf(&["check"]).exits(1);
}

#[test]
fn a_timeout_is_never_cached() {
    let fixture = Fixture::double();
    let hangs = "fn main(){println!(\"{:?}\",std::time::SystemTime::now());loop{}}";
    fixture.write("cases/double/puzzle.toml", "timeout = '200ms'").solution("double/hangs", hangs);
    let [first, second] = [(); 2].map(|()| fixture.golf(&["check", "--json"]).solution("hangs"));
    assert_eq!(first["verdict"], "timeout");
    assert_ne!(first["failure"]["output"], second["failure"]["output"]);
}

#[test]
fn known_wrong_material_must_be_rejected() {
    let fixture = Fixture::double_up_to(50);
    fixture
        .solution("double/wrong/near", &answer("n%40*2"))
        .write("solutions/double/wrong/illegal.in", "x\n")
        .write("solutions/double/wrong/odd.in", "3\n")
        .write("solutions/double/wrong/odd.out", "7\n");
    fixture.golf(&["check"]).exits(0).recorded();
    fixture.solution("double/wrong/near", &answer("n*2"));
    fixture.golf(&["check"]).exits(2).recorded();
    fixture
        .write("solutions/double/wrong/illegal.in", "4\n")
        .write("solutions/double/wrong/odd.out", "6\n");
    fixture.golf(&["check"]).exits(2).recorded();
}

#[test]
fn a_cheap_domain_is_run_whole_unless_samples_are_set() {
    let fixture = Fixture::double_up_to(2569);
    fixture
        .solution("double/right", &answer("n*2"))
        .solution("double/rare", &answer("n*2+(n==2345)as u64"));
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(
        (&run.solution("right")["complete"], &run.solution("rare")["failure"]["input"]),
        (&true.into(), &"2345\n".into())
    );
}

#[test]
fn a_judge_that_panics_is_shown_with_all_that_it_was_given() {
    let fixture = Fixture::double();
    let judge = "pub fn nearest(_: &str, expected: &str, output: &str) -> String {\n    \
        output.trim().parse::<u8>().unwrap();\n    expected.into()\n}";
    fixture
        .write("cases/double/judge.rs", judge)
        .solution("double/word", &answer("if n>1{\"x\"}else{\"2\"}"));
    fixture.golf(&["check"]).exits(2).recorded();
}
