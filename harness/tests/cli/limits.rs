//! Time limits: which one applies, and what the report says near and past it.

use crate::fixture::{Fixture, Run, answer};

const FUNCTION: &str = "[forms.fn]\ntype = 'fn(u64)'\ncall = 'f(input.trim().parse().unwrap())'";

#[test]
fn a_hang_fails_on_a_small_case_first_and_is_told_how_to_raise_that_limit() {
    let fixture = Fixture::double();
    fixture
        .write("cases/double/puzzle.toml", "timeout = '1h'\nsmall-timeout = '200ms'")
        .case("double/a-large", &format!("{:0199}\n", 4), "8\n")
        .solution("double/hangs", "fn main(){loop{}}");
    let advice = "`small-timeout = \"400ms\"`";
    fixture.golf(&["check"]).exits(1).says(&["timeout on the case one", advice]);
    fixture.golf(&["run", "double/hangs", "--case", "one"]).exits(1).recorded();
}

#[test]
fn a_function_that_runs_out_of_time_is_a_timeout_on_any_call_and_input() {
    let fixture = Fixture::double_up_to(30);
    fixture.write("cases/double/puzzle.toml", format!("timeout = '300ms'\n{FUNCTION}"));
    let answers = [
        ("first", "|_|loop{}"),
        ("later", "static mut K:u8=0;|n|unsafe{print!(\"{}\",n*2);K+=1;while K>1{}}"),
        ("generated", "|n|{print!(\"{}\",n*2);while n==27{}}"),
    ];
    for (name, source) in answers {
        fixture.solution(&format!("double/{name}.fn"), source);
    }
    let run = fixture.golf(&["check", "--json"]).exits(1);
    for (name, _) in answers {
        assert_eq!(run.solution(&format!("{name}.fn"))["verdict"], "timeout", "{name}");
    }
}

#[test]
fn one_new_case_runs_one_case() {
    let fixture = Fixture::double_up_to(500);
    for n in 100..120 {
        fixture.case(&format!("double/{n}"), &format!("{n}\n"), &format!("{}\n", 2 * n));
    }
    fixture.solution("double/mine", &answer("n+n"));
    let processes = || {
        let run = Run::of(fixture.command(&["check"]).env("GOLF_LOG", "debug")).exits(0);
        run.stderr.lines().filter(|line| line.contains(r#"/main" "#)).count()
    };
    assert!(processes() > 44);
    assert_eq!(processes(), 0);
    fixture.case("double/0-new", "700\n", "1400\n");
    assert_eq!(processes(), 2, "the reference and the answer, once each");
}
