//! Kinds of task beyond stdin to stdout: argument lists, quines, endless output and deep recursion.

use serde_json::json;

use crate::fixture::{Fixture, Run, answer};

#[track_caller]
fn assert_verdicts(run: &Run, verdicts: &[(&str, &str)]) {
    for (name, verdict) in verdicts {
        assert_eq!(run.solution(name)["verdict"], *verdict, "{:#}", run.solution(name));
    }
}

#[test]
fn an_answer_gets_exactly_the_listed_arguments() {
    let shows = "fn main(){for a in std::env::args().skip(1){println!(\"{a:?}\")}}";
    let fixture = Fixture::empty();
    fixture
        .write("cases/show/puzzle.toml", "form = 'args'")
        .write("cases/show/exact.args", "\u{feff}[\"two words\",\r\n \"a\\nb\", \"\"]")
        .write("cases/show/exact.out", "\"two words\"\n\"a\\nb\"\n\"\"\n")
        .case("show/words", "a  b\n", "\"a\"\n\"b\"\n")
        .solution("show/reference", shows)
        .solution("show/right", shows)
        .solution("show/trims", &shows.replace("skip(1)", "skip(1).filter(|a|a!=\"\")"));
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_verdicts(&run, &[("right", "pass"), ("trims", "wrong-answer")]);
    assert_eq!(run.solution("right")["form"], "args");
    assert_eq!(run.solution("trims")["failure"]["args"], json!(["two words", "a\nb", ""]));
    fixture.golf(&["run", "show/trims", "--case", "exact"]).exits(1);
    assert_eq!(fixture.golf(&["run", "show/right", "--", "x y"]).exits(0).stdout, "\"x y\"\n");

    for (list, cause) in [("[1]", "JSON array of strings"), ("[\"\\u0000\"]", "holds NUL")] {
        fixture.write("cases/show/exact.args", list);
        fixture.golf(&["check"]).exits(2).says(&["cases/show/exact.args", cause]);
    }
}

#[test]
fn a_quine_prints_its_own_scored_source_and_needs_no_case() {
    let quine = |print: &str, end: &str| {
        let text = format!(
            "fn main(){{let s=?;{print}!(\"{{}}{end}\",s.replacen('?',&format!(\"{{s:?}}\"),1))}}"
        );
        text.replacen('?', &format!("{text:?}"), 1)
    };
    let fixture = Fixture::empty();
    fixture
        .write("cases/self/puzzle.toml", "compare = 'quine'")
        .solution("self/bare", &(quine("print", "") + "\n"))
        .solution("self/line", &quine("println", ""))
        .solution("self/spaced", &quine("print", " "))
        .solution("self/silent", "fn main(){}");
    let run = fixture.golf(&["check", "--json"]).exits(1);
    let wrong = "wrong-answer";
    assert_verdicts(
        &run,
        &[("bare", "pass"), ("line", "pass"), ("spaced", wrong), ("silent", wrong)],
    );
    assert_eq!(run.solution("bare")["complete"], true);
    assert_eq!(run.solution("silent")["failure"]["expected"], "fn main(){}");
    fixture.write("cases/self/puzzle.toml", "compare = 'quine'\nverbatim = true");
    assert_verdicts(&fixture.golf(&["check", "--json"]), &[("bare", wrong), ("line", wrong)]);
}

#[test]
fn endless_output_must_start_with_the_expected_lines_and_go_on() {
    let config = "compare = 'prefix'\ntimeout = '1h'\n[forms.fn]\ntype = 'fn()'\ncall = 'f()'";
    let fixture = Fixture::empty();
    fixture
        .write("cases/count/puzzle.toml", config)
        .case("count/start", "", "0\n1\n2\n")
        .solution("count/reference", "fn main(){for n in 0u64..{println!(\"{n}\")}}")
        .solution("count/endless.fn", "||for n in 0u64..{println!(\"{n} \")}")
        .solution("count/stalls", "fn main(){println!(\"0\n1\n2\");loop{}}")
        .solution("count/ends", "fn main(){print!(\"0\n1\n2\")}")
        .solution("count/finite", "fn main(){for n in 0..999{println!(\"{n}\")}}")
        .solution("count/repeats", "fn main(){for n in 0..{println!(\"{}\",n%4)}}")
        .solution("count/short", "fn main(){println!(\"0\n1\")}")
        .solution("count/longer", "fn main(){print!(\"0\n1\n2\");loop{println!(\"0\")}}");
    let run = fixture.golf(&["prove", "--json"]).exits(1);
    assert_verdicts(&run, &[("endless.fn", "pass"), ("stalls", "pass"), ("repeats", "disputed")]);
    for name in ["ends", "finite", "short", "longer"] {
        assert_verdicts(&run, &[(name, "wrong-answer")]);
    }
    assert_eq!(run.solution("endless.fn")["complete"], false);
    assert_eq!(fixture.golf(&["run", "count/stalls"]).exits(0).stdout, "0\n1\n2\n");
}

#[test]
fn a_puzzle_can_allow_a_larger_stack_and_demand_a_clean_exit() {
    let fixture = Fixture::double_up_to(5);
    fixture
        .solution(
            "double/deep",
            &answer("{let mut a=[n;2_000_000];std::hint::black_box(&mut a)[9]*2}"),
        )
        .solution("double/exits", &answer("{println!(\"{}\",n*2);std::process::exit(3);0}"));
    assert_verdicts(&fixture.golf(&["check", "--json"]), &[("deep", "crash"), ("exits", "pass")]);
    fixture.write("cases/double/puzzle.toml", "stack = '64MiB'\nexit-status = 'zero'");
    assert_verdicts(&fixture.golf(&["check", "--json"]), &[("deep", "pass"), ("exits", "crash")]);
}
