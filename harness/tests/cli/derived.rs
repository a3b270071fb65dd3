//! Puzzles with only a few examples: a function as the reference, derived inputs and `inputs`.

use crate::fixture::Fixture;
use crate::shorten::shorten_to;

const TABLE: &str = "//: fn(usize) -> usize\n|m|[31,28,31,30,31,30,31,31,30,31,30,31][m-1]";
const FITTED: &str = "//: fn(usize) -> usize\n|m|m%7+26|4";

fn months() -> Fixture {
    let fixture = Fixture::empty();
    fixture.write("cases/days/cases.txt", "1 -> 31\n2 -> 28\n4 -> 30\n12 -> 31\n");
    fixture.solution("days/table.fn", TABLE);
    fixture
}

fn with_reference(fixture: &Fixture, guard: &str) {
    let days = "match m { 2 => 28, 4 | 6 | 9 | 11 => 30, _ => 31 }";
    fixture.solution("days/reference.fn", &format!("fn f(m: u32) -> u32 {{ {guard} {days} }}"));
}

#[test]
fn an_answer_that_fits_only_the_examples_is_disputed_until_that_is_settled() {
    let fixture = months();
    fixture.solution("days/fitted.fn", FITTED).golf(&["check"]).exits(0).recorded();
    with_reference(&fixture, "");
    fixture.golf(&["check"]).exits(1).recorded();
    let run = fixture.golf(&["check", "--json"]);
    let [table, fitted] = ["table.fn", "fitted.fn"].map(|name| run.solution(name));
    assert_eq!(
        (&table["derived"], &table["generated"], &table["complete"]),
        (&8.into(), &8.into(), &false.into())
    );
    assert!(fitted["verdict"] == "disputed" && fitted["rank"].is_null());
    assert_eq!(fixture.golf(&["post", "days/fitted.fn"]).exits(1).stdout, "");
    fixture.golf_with_stdin(&["add", "days", "again.fn", "-"], FITTED).exits(1);

    fixture.write("cases/days/puzzle.toml", "derived = false").golf(&["check"]).exits(0);
    fixture
        .write("cases/days/puzzle.toml", "")
        .golf(&["prove", "days/fitted.fn", "--pin"])
        .exits(1);
    let run = fixture.golf(&["check", "--json", "--stored-only"]).exits(1);
    assert_eq!(run.solution("fitted.fn")["verdict"], "wrong-answer");
}

#[test]
fn a_panic_or_an_overflow_in_the_reference_rules_an_input_out() {
    let fixture = months();
    with_reference(
        &fixture,
        "assert!(m < 5 || m > 10); let _ = (m ^ 3) - 1; let _ = (m ^ 11) - 1;",
    );
    fixture.solution("days/fitted.fn", FITTED).golf(&["check", "days/fitted.fn"]).exits(0);
}

#[test]
fn stated_inputs_give_a_proof() {
    let fixture = months();
    with_reference(&fixture, "");
    fixture
        .write("cases/days/puzzle.toml", "inputs = ['1..=12']")
        .solution("days/fitted.fn", FITTED);
    let run = fixture.golf(&["check", "--json"]).exits(1);
    assert_eq!(run.solution("table.fn")["complete"], true);
    assert_eq!(run.solution("fitted.fn")["verdict"], "wrong-answer");
    fixture
        .write("cases/days/puzzle.toml", "inputs = ['1..12']")
        .golf(&["check"])
        .exits(2)
        .recorded();
}

#[test]
fn arguments_are_derived_one_by_one_and_generators_give_exact_ones() {
    let each = |body| {
        format!("fn main(){{for a in std::env::args().skip(1){{println!(\"{{}}\",{body})}}}}")
    };
    let fixture = Fixture::empty();
    fixture
        .write("cases/size/puzzle.toml", "form = 'args'")
        .write("cases/size/run.args", r#"["a", "ab cd", "abcdef"]"#)
        .write("cases/size/run.out", "1\n5\n6\n")
        .solution("size/reference", &each("a.len()"))
        .solution("size/odd", &each("a.len()+(a.len()==2)as usize"));
    fixture.golf(&["check"]).exits(1).recorded();

    let domain = r#"pub fn args()->impl Iterator<Item=Vec<String>>{[vec!["".into(),"\n ".into()]].into_iter()}"#;
    fixture.write("cases/size/domain.rs", domain).golf(&["prove", "--pin"]).exits(1).recorded();
    fixture.golf(&["check", "--stored-only"]).exits(1);
}

#[test]
fn the_shortener_keeps_what_the_examples_do_not_show() {
    let fixture = months();
    let run = shorten_to(&fixture, &["days/table.fn"], 36, || ())
        .exits(0)
        .says(&["agrees with the original"]);
    with_reference(&fixture, "");
    fixture
        .write("cases/days/puzzle.toml", "inputs = ['1..=12']")
        .solution("days/short.fn", &run.stdout);
    fixture.golf(&["prove", "days/short.fn"]).exits(0).says(&["all 12 inputs"]);
}

#[test]
fn without_derived_inputs_the_shortener_only_tidies() {
    let fixture = Fixture::empty();
    let source = "//: fn(&str) -> usize\n|text| { assert_eq!(text, \"x1y\"); text.len() + 0 }";
    fixture.write("cases/one/cases.txt", "x1y -> 3").solution("one/mine.fn", source);
    let run = fixture
        .golf(&["shorten", "one/mine.fn"])
        .exits(0)
        .says(&["only steps that keep the meaning"]);
    assert!(run.stdout.contains("len()"), "{}", run.stdout);
}
