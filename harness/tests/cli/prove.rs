//! `golf prove`: counterexamples, budgets, shards, shrinking and pins.

use crate::fixture::{Fixture, answer};

#[test]
fn one_wrong_input_among_many_is_found_and_can_be_pinned() {
    let fixture = Fixture::double_up_to(200_000);
    fixture
        .write("cases/double/puzzle.toml", "samples = 1000")
        .solution("double/rare", &answer("n*2+(n==123_456) as u64"));
    fixture.golf(&["check"]).exits(0).recorded();
    let run = fixture.golf(&["prove", "--json", "--pin"]).exits(1);
    assert_eq!(run.solution("rare")["failure"]["input"], "123456\n");
    assert_eq!(
        [&run.solution("rare")["complete"], &run.solution("reference")["complete"]],
        [false, true]
    );
    fixture.golf(&["check", "--stored-only"]).exits(1).recorded();
}

#[test]
fn the_counterexample_is_simple_and_the_same_whatever_the_jobs() {
    let fixture = Fixture::double_up_to(60_000);
    fixture
        .solution("double/often", &answer("n*2+(n%1000==777) as u64"))
        .solution("double/late", &answer("n*2+(n>50_000&&n%1000==7) as u64"));
    let runs = ["1", "2", "7"]
        .map(|jobs| fixture.golf(&["prove", "--json", "--rerun", "--jobs", jobs]).exits(1));
    assert_eq!(runs[0].solution("often")["failure"]["input"], "777\n");
    assert!(runs.iter().all(|run| run.stdout == runs[0].stdout));
}

#[test]
fn a_proof_out_of_budget_passes_and_resumes() {
    let fixture = Fixture::double_up_to(200);
    fixture.solution(
        "double/slow",
        &answer("{std::thread::sleep(std::time::Duration::from_millis(5));n*2}"),
    );
    let prove = ["prove", "double/slow", "--budget", "100ms", "--jobs", "1", "--json"];
    let mut reached = vec![0];
    while reached.last() < Some(&200) {
        let slow = fixture.golf(&prove).exits(0).solution("slow");
        let generated = slow["generated"].as_u64().unwrap();
        assert!(Some(&generated) > reached.last());
        assert_eq!(slow["complete"], generated == 200);
        assert_eq!(slow["notes"].to_string().contains("budget ran out"), generated < 200);
        reached.push(generated);
    }
    assert!(reached.len() > 2);
}

#[test]
fn shards_are_disjoint_cover_the_domain_and_are_never_complete() {
    let fixture = Fixture::double_up_to(1000);
    fixture.solution("double/rare", &answer("n*2+(n==500) as u64"));
    let runs =
        ["1/3", "2/3", "3/3"].map(|shard| fixture.golf(&["prove", "--json", "--shard", shard]));
    assert_eq!(runs.iter().filter(|run| run.status == Some(1)).count(), 1);
    let references = runs.map(|run| run.solution("reference"));
    assert_eq!(references.iter().map(|r| r["generated"].as_u64().unwrap()).sum::<u64>(), 1000);
    assert!(references.iter().all(|reference| reference["complete"] == false));
    for shard in ["0/3", "4/3", "1/0", "half"] {
        fixture.golf(&["prove", "--shard", shard]).exits(2);
    }
}

#[test]
fn a_puzzle_with_only_random_is_fuzzed_and_its_failures_shrink() {
    let sum = |term| {
        format!(
            "fn main(){{print!(\"{{}}\",std::io::stdin().lines().map(|l|l.unwrap().parse().map(|n:u64|{term}).unwrap()).sum::<u64>())}}"
        )
    };
    let random = "pub fn input(pick:&mut dyn FnMut(u64)->u64)->String{\
                  while pick(2)==0{}(0..=pick(20)).map(|_|format!(\"{}\\n\",pick(1_000_000))).collect()}";
    let fixture = Fixture::empty();
    fixture
        .case("sum/a", "1\n2\n", "3\n")
        .write("cases/sum/random.rs", random)
        .solution("sum/reference", &sum("n"))
        .solution("sum/capped", &sum("n.min(654_320)"));
    let run = fixture.golf(&["prove", "--json", "--budget", "100ms", "sum/reference"]).exits(0);
    assert_eq!(run.solution("reference")["complete"], false);
    assert!(run.solution("reference")["generated"].as_u64() > Some(0));
    let run = fixture.golf(&["prove", "--json", "--budget", "1h", "sum/capped"]).exits(1);
    assert_eq!(run.solution("capped")["failure"]["input"], "654321\n");
}

#[test]
fn a_complete_proof_is_named_in_the_puzzles_own_words() {
    let fixture = Fixture::double_up_to(1500);
    fixture.golf(&["prove"]).exits(0).recorded();
    fixture.write("cases/double/puzzle.toml", "domain = 'every small number'\nsamples = 1000");
    fixture.golf(&["prove"]).exits(0).recorded();
    assert!(!fixture.golf(&["check"]).exits(0).stdout.contains("every small number"));
}
