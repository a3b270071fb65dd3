//! The library against rustc and against plain enumeration.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use fastrand::Rng;
use golf_expr::{
    Allowed, Findings, Goal, Hooks, IntType, Precedence, Query, SearchEnd, SearchLimits, Variable,
    search,
};

use super::model::{self, Fault, NAMES};
use super::rustc::{self, Sample};

fn query(int_type: IntType, columns: &[Vec<i128>], goal: Goal) -> Query {
    let variables = NAMES.iter().zip(columns);
    let variables = variables.map(|(&name, v)| Variable {
        name: name.into(),
        precedence: Precedence::Postfix,
        value_type: int_type.into(),
        values: v.clone(),
    });
    Query::new(int_type, variables.collect(), goal)
}

fn goal(is_truth: bool, values: &[i128]) -> Goal {
    if is_truth {
        Goal::Truths(values.iter().map(|&value| value == 1).collect())
    } else {
        Goal::exactly(values.iter().copied())
    }
}

fn limits(max_length: usize) -> SearchLimits {
    SearchLimits { max_length, budget: Duration::MAX, ..SearchLimits::default() }
}

fn ask(query: &Query, limits: &SearchLimits) -> Findings {
    search(query, limits, Hooks::default()).unwrap()
}

fn digits(goal: Goal) -> Query {
    query("u8".parse().unwrap(), &[vec![48, 50, 54, 56]], goal)
}

/// Mostly small numbers, with the ends of the type among them.
fn random_rows(rng: &mut Rng, int_type: IntType, count: usize) -> Vec<[i128; 2]> {
    let mut value = || match rng.u8(..12) {
        0 => int_type.min_value(),
        1 => int_type.max_value(),
        2 | 3 if int_type.is_signed() => rng.i128(-9..0),
        4..8 => rng.i128(0..128),
        _ => rng.i128(0..10),
    };
    (0..count).map(|_| [value(), value()]).collect()
}

#[test]
fn the_model_agrees_with_rustc() {
    let mut rng = Rng::with_seed(1);
    let (mut accepted, mut expected, mut refused) = (Vec::new(), Vec::new(), Vec::new());
    for int_type in IntType::all().repeat(50) {
        let leaves = rng.usize(2..7);
        let tree = model::random_tree(&mut rng, int_type, leaves);
        let rows = random_rows(&mut rng, int_type, 4);
        let values: Vec<_> = rows.iter().map(|row| tree.value(int_type, row)).collect();
        let sample = Sample { int_type, text: tree.to_string(), is_truth: tree.is_truth(), rows };
        if values.contains(&Err(Fault::Refused)) {
            refused.push(sample);
        } else {
            accepted.push(sample);
            expected.push(values.into_iter().map(Result::ok).collect::<Vec<_>>());
        }
    }
    assert!(accepted.len() > 300 && refused.len() > 30);
    for ((sample, expected), real) in accepted.iter().zip(expected).zip(rustc::values(&accepted)) {
        assert_eq!(real, expected, "{} in {} on {:?}", sample.text, sample.int_type, sample.rows);
    }
    let really_refused = refused_by_rustc(&refused);
    for (index, sample) in refused.iter().enumerate() {
        assert!(really_refused.contains(&index), "{} in {}", sample.text, sample.int_type);
    }
}

#[test]
fn random_expressions_are_matched_or_beaten_by_answers_that_rustc_confirms() {
    let mut rng = Rng::with_seed(2);
    let (mut samples, mut goals) = (Vec::new(), Vec::new());
    for int_type in IntType::all().repeat(60) {
        let leaves = rng.usize(3..6);
        let tree = model::random_tree(&mut rng, int_type, leaves);
        let rows = random_rows(&mut rng, int_type, 7);
        let values: Result<Vec<_>, _> = rows.iter().map(|row| tree.value(int_type, row)).collect();
        let (length, is_truth) = (tree.to_string().len(), tree.is_truth());
        let (Ok(values), ..=9) = (values, length) else { continue };
        let columns = [0, 1].map(|column| rows.iter().map(|row| row[column]).collect());
        let query = query(int_type, &columns, goal(is_truth, &values));
        let found = ask(&query, &SearchLimits { max_answers: 2, ..limits(length) }).expressions;
        assert!(!found.is_empty(), "missed {tree} in {int_type} on {rows:?}");
        for text in found {
            samples.push(Sample { int_type, text, is_truth, rows: rows.clone() });
            goals.push(values.iter().copied().map(Some).collect::<Vec<_>>());
        }
    }
    assert!(samples.len() > 200);
    for ((sample, goal), real) in samples.iter().zip(goals).zip(rustc::values(&samples)) {
        assert_eq!(real, goal, "{} in {} on {:?}", sample.text, sample.int_type, sample.rows);
    }
}

#[test]
fn answers_are_as_short_as_plain_enumeration_finds() {
    let mut rng = Rng::with_seed(3);
    let trees = model::every_tree(2, 7);
    let columns = [
        ("u8", [0, 3, 5, 9, 130, 255]),
        ("i8", [-128, -3, 1, 2, 7, 100]),
        ("i32", [-5, -1, 2, 6, 31, 1000]),
        ("u64", [1, 2, 7, 33, 64, 1 << 63]),
        ("i128", [-70, 0, 4, 9, 31, i128::MAX]),
    ];
    for (name, column) in columns {
        let int_type = name.parse().unwrap();
        let mut shortest = BTreeMap::new();
        for (length, tree) in &trees {
            let values: Result<Vec<_>, _> =
                column.map(|a| tree.value(int_type, &[a])).into_iter().collect();
            if let Ok(values) = values {
                shortest.entry((tree.is_truth(), values)).or_insert((*length, tree));
            }
        }
        let (truths, integers): (Vec<_>, Vec<_>) = shortest.iter().partition(|(key, _)| key.0);
        let sample = truths.into_iter().chain(rng.choose_multiple(integers, 200));
        for ((is_truth, values), (length, tree)) in sample {
            let query = query(int_type, &[column.into()], goal(*is_truth, values));
            let found = ask(&query, &SearchLimits { max_literal: 2, ..limits(7) }).expressions;
            assert!(!found.is_empty(), "missed {tree} in {name}");
            assert!(found.iter().all(|text| text.len() == *length), "{found:?}, {tree} in {name}");
        }
    }
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let query = digits(Goal::exactly([7, 1, 9, 3]));
    let alone = ask(&query, &limits(12));
    assert_eq!(alone.end, SearchEnd::Found);
    for jobs in [2, 5] {
        assert_eq!(
            ask(&query, &SearchLimits { jobs, ..limits(12) }).expressions,
            alone.expressions
        );
    }
}

#[test]
fn a_full_memory_slows_the_search_but_loses_nothing() {
    let column: Vec<_> = (1..9).collect();
    let goal = Goal::exactly(column.iter().map(|a| (a * 37 % 91) ^ 45));
    let query = query(IntType::I32, &[column], goal);
    let capped = ask(&query, &SearchLimits { memory: 500_000, ..limits(10) });
    assert!(capped.statistics.memory_capped);
    assert!(capped.expressions.contains(&"a*37%91^45".into()), "{capped:?}");
}

#[test]
fn a_length_is_not_called_complete_when_its_operands_did_not_fit() {
    let outcome =
        ask(&digits(Goal::exactly([201, 17, 166, 93])), &SearchLimits { memory: 0, ..limits(7) });
    assert_eq!((outcome.end, outcome.statistics.length_completed), (SearchEnd::MaxLength, 2));
}

#[test]
fn goals_may_allow_several_values_or_only_fix_a_remainder() {
    let several = [vec![3, 96], vec![100, 7], vec![108], vec![0, 112, 255]].map(Allowed::one_of);
    assert!(
        ask(&digits(Goal::Integers(several.into())), &limits(3))
            .expressions
            .contains(&"a*2".into())
    );

    let allowed = [9, 1, 5, 7].map(|digit| Allowed::one_of([digit])).into();
    let found = ask(&Query { modulus: Some(10), ..digits(Goal::Integers(allowed)) }, &limits(3))
        .expressions;
    assert!(found.contains(&"a+1".into()) && found.contains(&"a-9".into()), "{found:?}");
}

#[test]
fn brackets_count_where_the_answer_must_bind_tightly() {
    let mut query = digits(Goal::exactly([49, 51, 55, 57]));
    query.precedence = Precedence::Product;
    assert!(ask(&query, &limits(5)).expressions.contains(&"(a+1)".into()));
    query.int_type = IntType::I32;
    query.variables[0].value_type = IntType::I32.into();
    assert_eq!(ask(&query, &limits(5)).expressions, ["-!a"]);
}

#[test]
fn large_literals_are_tried_when_allowed() {
    let column: Vec<_> = (0..14).collect();
    let goal = Goal::exactly(column.iter().map(|a| 91_565 >> a & 7));
    let query = query(IntType::I32, &[column], goal);
    let found = ask(&query, &SearchLimits { max_literal: 99_999, ..limits(10) }).expressions;
    assert!(found.contains(&"91565>>a&7".into()), "{found:?}");
}

#[test]
fn the_search_goes_on_past_answers_that_are_not_confirmed() {
    let confirm = |answers: Vec<String>| answers.into_iter().filter(|a| a.len() > 4).collect();
    let hooks = Hooks { confirm: &confirm, ..Hooks::default() };
    let outcome = search(&digits(Goal::exactly([0, 2, 6, 8])), &limits(9), hooks).unwrap();
    assert_eq!(outcome.expressions[0].len(), 5);
}

#[test]
fn the_budget_and_the_stop_predicate_end_the_search() {
    let query = digits(Goal::exactly([201, 17, 166, 93]));
    assert_eq!(
        ask(&query, &SearchLimits { budget: Duration::ZERO, ..limits(30) }).end,
        SearchEnd::Budget
    );

    let calls = AtomicUsize::new(0);
    let stop = || calls.fetch_add(1, Ordering::Relaxed) > 100;
    let outcome = search(&query, &limits(30), Hooks { stop: &stop, ..Hooks::default() });
    assert_eq!(outcome.unwrap().end, SearchEnd::Stopped);
}

/// The indices of the samples that do not compile.
fn refused_by_rustc(samples: &[Sample]) -> BTreeSet<usize> {
    let errors = String::from_utf8(rustc::build(samples).1.stderr).unwrap();
    let line = |error: &str| error.strip_prefix("main.rs:")?.split(':').next()?.parse().ok();
    errors.lines().filter_map(line).map(|line: usize| line - 1).collect()
}
