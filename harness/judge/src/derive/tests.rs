use super::*;
use crate::workspace::{Config, KnownWrong};

fn puzzle(examples: &[&str], config: &str) -> Puzzle {
    let case = |it: &&str| StoredCase { input: format!("{it}\n").into(), ..StoredCase::default() };
    Puzzle {
        name: "p".into(),
        config: Config::parse(config, "p").unwrap(),
        cases: examples.iter().map(case).collect(),
        solutions: Vec::new(),
        judge: None,
        domain: None,
        random: None,
        known_wrong: KnownWrong::default(),
        notes: Vec::new(),
    }
}

fn derived(examples: &[&str], config: &str, reach: Reach) -> Vec<String> {
    let puzzle = puzzle(examples, config);
    let deriver = Deriver::new(&puzzle, None, false).unwrap();
    let text = |it: Derived| String::from_utf8(it.input).unwrap().trim_end_matches('\n').to_owned();
    deriver.inputs(reach, 0).take(200).map(text).collect()
}

fn numbers(text: &str) -> Vec<i128> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-').flat_map(str::parse).collect()
}

#[test]
fn near_numbers_fill_the_gaps_and_far_ones_go_beyond() {
    let all = |reach| {
        Vec::from_iter(derived(&["1", "2", "4", "9"], "", reach).iter().flat_map(|it| numbers(it)))
    };
    let mut near = all(Reach::Near);
    near.sort();
    assert_eq!(near, [3, 5, 6, 7, 8]);
    let far = all(Reach::Far);
    assert!(far.contains(&0) && far.iter().any(|&it| it > 100_000));
    assert_eq!(far, all(Reach::Far));
}

#[test]
fn a_far_sentence_may_have_a_long_word() {
    let puzzle = puzzle(&["to be or not to be", "the quick brown fox", "a stitch in time"], "");
    let deriver = Deriver::new(&puzzle, None, false).unwrap();
    let longest = |it: Derived| it.input.split(|&byte| byte == b' ').map(<[u8]>::len).max();
    let lengths = Vec::from_iter(deriver.inputs(Reach::Far, 0).take(4000).filter_map(longest));
    assert_eq!((2..=4 * "stitch".len()).find(|length| !lengths.contains(length)), None);
}

#[test]
fn what_every_example_obeys_is_kept() {
    type Holds = fn(&str) -> bool;
    let table: [(&[&str], Holds); 7] = [
        (&["[1, 3, 3, 9]", "[2]", "[4, 8, 20]"], |it| numbers(it).is_sorted()),
        (&["[2, 0, 1]", "[0]", "[4, 1, 3, 0, 2]"], |it| {
            (0..numbers(it).len() as i128).all(|n| numbers(it).contains(&n))
        }),
        (&["3\n5 1 8", "1\n4", "5\n9 9 2 7 1"], |it| {
            numbers(it)[0] as usize + 1 == numbers(it).len()
        }),
        (&["1 5", "20 21", "7 90"], |it| numbers(it)[0] < numbers(it)[1]),
        (&["#.\n..", "..#\n###\n.#.", "#..#"], |it| {
            it.lines().all(|row| Some(row.len()) == it.lines().next().map(str::len))
        }),
        (&["(())", "()()", "(()(()))"], |it| it.matches('(').count() == it.matches(')').count()),
        (&["12:30", "07:05", "23:59"], |it| it.len() == 5 && it.as_bytes()[2] == b':'),
    ];
    for (examples, holds) in table {
        let all = derived(examples, "", Reach::Near);
        assert!(all.len() >= 10, "{examples:?} gave only {all:?}");
        assert_eq!(all.iter().find(|it| !holds(it)), None, "{examples:?}");
    }
}

#[test]
fn simpler_inputs_are_smaller_and_obey_the_same() {
    let puzzle = puzzle(&["[1, 3, 3, 9]", "[2]", "[4, 8, 20]"], "");
    let deriver = Deriver::new(&puzzle, None, false).unwrap();
    let longest = deriver.inputs(Reach::Near, 0).take(50).max_by_key(|it| it.input.len()).unwrap();
    let simpler = deriver.simpler(&longest);
    assert!(!simpler.is_empty());
    for it in simpler {
        assert!(it.simplicity() < longest.simplicity());
        assert!(numbers(str::from_utf8(&it.input).unwrap()).is_sorted());
    }
}

#[test]
fn stated_inputs_are_listed_as_the_examples_are_written() {
    for (example, inputs, others) in [
        ("2", r#""1..=3""#, &["1", "3"][..]),
        ("0 1", r#""0..2", "1 | 5""#, &["0 5", "1 1", "1 5"]),
        ("[1,2]", r#""sorted [1..=2; ..=2]""#, &["[1,1]", "[1]", "[2,2]", "[2]", "[]"]),
        ("ab", r#""distinct str['a'..='b'; 1..=2]""#, &["a", "b", "ba"]),
        (r#""x", 0"#, r#"'"x" | "y z"', "0""#, &[r#""y z", 0"#]),
    ] {
        let mut all = derived(&[example], &format!("inputs = [{inputs}]"), Reach::Far);
        all.sort();
        assert_eq!(all, others, "{inputs}");
    }
}

#[test]
fn stated_inputs_without_an_end_bound_the_derived_ones() {
    let all = derived(&["5", "12"], "inputs = ['3..']", Reach::Far);
    assert!(all.len() > 100 && all.iter().all(|it| numbers(it)[0] >= 3));
}

#[test]
fn inputs_that_mean_nothing_are_refused() {
    for (inputs, cause) in [
        ("", "no argument"),
        ("'5..1'", "empty"),
        ("'[1'", "`]` is missing"),
        ("'1 2'", "follows its end"),
        ("'one'", "no values"),
    ] {
        let message = Config::parse(&format!("inputs = [{inputs}]"), "p").unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn some_far_inputs_are_sparse() {
    let all = derived(&["..*.@", "@*", "*...@.*.", "*.@*"], "", Reach::Far);
    assert!(all.iter().any(|it| it.contains(&".".repeat(15))));
}
