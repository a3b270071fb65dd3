//! Answers that gamble, and proofs that must not be forgotten or faked.

use crate::fixture::{Fixture, answer};

/// Each is a number that is new in every run, or soon.
const DRAWS: [(&str, &str); 6] = [
    ("seed", "std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(),0)"),
    ("stack", "(&std::hint::black_box(n)as*const _ as u64>>12)"),
    ("heap", "(vec![n].as_ptr()as u64>>12)"),
    ("function", "(main as u64>>12)"),
    ("microseconds", "std::time::UNIX_EPOCH.elapsed().unwrap().as_micros()as u64"),
    ("process", "std::process::id()as u64*2654435761>>9"),
];

#[test]
fn an_answer_that_is_sometimes_wrong_on_a_stored_case_fails_and_shows_two_outputs() {
    let fixture = Fixture::double();
    fixture.write("cases/double/puzzle.toml", "repeats = 32");
    for (name, draw) in DRAWS {
        fixture.solution(&format!("double/{name}"), &answer(&format!("n*2+n/21*(({draw})%2)")));
    }
    let run = fixture.golf(&["check", "--json"]).exits(1);
    for (name, _) in DRAWS {
        let failure = &run.solution(name)["failure"];
        assert_eq!([&failure["output"], &failure["other_output"]], ["43\n", "42\n"], "{name}");
    }
    fixture.golf(&["check", "double/seed"]).says(&["output varies", "run 1  │ 43", "run 2  │ 42"]);
    fixture.golf(&["run", "double/seed", "--case", "two"]).exits(1).says(&["output varies"]);
}

#[test]
fn a_gamble_on_one_generated_input_is_caught_and_an_honest_hash_table_passes() {
    let fixture = Fixture::double_up_to(100);
    fixture
        .solution("double/lucky", &answer(&format!("n*2+(n==71&&{}%2==0)as u64", DRAWS[0].1)))
        .solution("double/honest", &answer("std::collections::HashMap::from([(1,n)])[&1]*2"))
        .solution("double/steady", &answer("n*2"));
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(run.solution("lucky")["failure"]["input"], "71\n");
    assert_eq!(run.solution("lucky")["failure"]["other_output"], "142\n");
    assert_eq!(run.solution("honest")["complete"], true);
    assert!(run.solution("honest")["notes"].to_string().contains("32 times"));
    assert_eq!(run.solution("steady")["notes"].to_string(), "[]");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
fn a_gamble_on_a_slow_clock_is_caught() {
    let minutes = "std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()/60";
    let fixture = Fixture::double();
    fixture
        .solution("double/even", &answer(&format!("n*2+{minutes}%2")))
        .solution("double/odd", &answer(&format!("n*2+1-{minutes}%2")));
    fixture.golf(&["check"]).exits(1).says(&["0 pass, 2 fail"]);
}

#[test]
fn a_function_that_remembers_fails_whichever_case_came_last() {
    let fixture = Fixture::empty();
    let form = "[forms.fn]\ntype = 'fn(u32)->u32'\ncall = 'print!(\"{}\",f(input.trim().parse().unwrap()))'";
    fixture.write("cases/double/puzzle.toml", form).case("double/b", "2\n", "4\n").solution(
        "double/once.fn",
        "static A:std::sync::OnceLock<u32>=std::sync::OnceLock::new();|n|*A.get_or_init(||n*2)",
    );
    fixture.golf(&["check"]).exits(0);
    fixture.case("double/a", "1\n", "2\n");
    fixture.golf(&["check"]).exits(1).says(&["on the case b", "called again, with `1`"]);
    fixture.golf(&["run", "double/once.fn", "--case", "b"]).exits(1).says(&["called again"]);
    fixture.solution("double/four.fn", "|_|4");
    fixture.golf(&["run", "double/four.fn", "--case", "b"]).exits(0);
}

#[test]
fn a_counterexample_is_remembered_until_the_generator_changes() {
    let fixture = Fixture::double_up_to(5000);
    let wrong = answer("n*2+(n==3141)as u64");
    fixture.write("cases/double/puzzle.toml", "samples = 20").solution("double/rare", &wrong);
    fixture.golf(&["check"]).exits(0);
    fixture.golf(&["prove"]).exits(1);
    for command in
        ["check double", "check --rerun", "post double/rare", "scores", "restore double/rare"]
    {
        fixture.golf(&Vec::from_iter(command.split(' '))).exits(1);
    }
    fixture.golf(&["clean"]).exits(0);
    fixture.solution("double/rare", &format!("{wrong} "));
    let edited = fixture.golf(&["check", "--json"]).exits(1).solution("rare");
    assert_eq!((&edited["failure"]["input"], &edited["generated"]), (&"3141\n".into(), &1.into()));
    let smaller = fixture.read("cases/double/domain.rs").replace("5000", "3000");
    fixture.write("cases/double/domain.rs", smaller).golf(&["check"]).exits(0);
}

#[test]
fn a_domain_that_changes_its_order_is_never_resumed_or_shared() {
    let fixture = Fixture::double_up_to(1);
    fixture.write("cases/double/puzzle.toml", "samples = 100");
    let domain = "pub fn inputs()->impl Iterator<Item=String>{\
                  std::collections::HashSet::<u32>::from_iter(0..2000).into_iter().map(|n|n.to_string())}";
    fixture.write("cases/double/domain.rs", domain).golf(&["check"]).exits(0);
    for args in [&["prove"][..], &["prove", "--shard", "1/2"]] {
        fixture.golf(args).exits(2).says(&["cases/double/domain.rs", "change from run to run"]);
    }
}

#[test]
fn a_rare_failure_on_a_stored_case_is_found_and_outlasts_a_rerun() {
    let fixture = Fixture::double();
    fixture.solution("double/rare", &answer(&format!("n*2+({}%40==0)as u64", DRAWS[0].1)));
    let first = fixture.golf(&["check"]).exits(1).stdout;
    assert_eq!(fixture.golf(&["check", "--rerun"]).exits(1).stdout, first);
}
