//! Casts, methods and tables, against rustc.

use std::num::Wrapping;
use std::time::Duration;

use fastrand::Rng;

use super::rustc::{self, Sample};
use crate::method::Method;
use crate::word::Width;
use crate::{
    Goal, Hooks, IntType, Operator, Query, SearchLimits, cells, parse_classes, parse_goal,
    parse_variable, search,
};

fn query(int_type: &str, variables: &[&str], goal: &str) -> Query {
    let int_type = int_type.parse().unwrap();
    let variables = variables.iter().map(|text| parse_variable(int_type, text).unwrap()).collect();
    Query::new(int_type, variables, parse_goal(int_type, &cells(goal)).unwrap())
}

/// Few literals keep a search to the end of `max_length` short.
fn limits(max_length: usize) -> SearchLimits {
    SearchLimits { max_length, max_literal: 2, budget: Duration::MAX, ..SearchLimits::default() }
}

fn shortest(query: &Query, max_length: usize) -> Vec<String> {
    search(query, &limits(max_length), Hooks::default()).unwrap().expressions
}

/// Stops once it has an answer of at most `bytes`, which the plain search could never reach.
fn reached(query: &Query, limits: SearchLimits, bytes: usize) -> String {
    let is_reached = std::sync::atomic::AtomicBool::new(false);
    let order = std::sync::atomic::Ordering::Relaxed;
    let hooks = Hooks {
        stop: &|| is_reached.load(order),
        progress: &|statistics| is_reached.store(statistics.best.is_some(), order),
        ..Hooks::default()
    };
    let limits = SearchLimits { max_length: bytes, side_share: 1.0, ..limits };
    search(query, &limits, hooks).unwrap().expressions.remove(0)
}

#[test]
fn methods_and_casts_agree_with_rustc() {
    let mut rng = Rng::with_seed(4);
    let (mut samples, mut expected) = (Vec::new(), Vec::new());
    for int_type in ["u8", "i8", "i32", "u64", "i128"].map(|name| name.parse::<IntType>().unwrap())
    {
        let width = Width::<Wrapping<u128>>::of(int_type);
        let edges = [0, 1, 2, -1, 10, 100, int_type.min_value(), int_type.max_value()]
            .map(|n| int_type.wrap(n));
        let methods = Method::ALL.into_iter().filter(|method| method.result(int_type).is_some());
        let casts = [IntType::U8, IntType::I32, IntType::I128].map(Operator::Cast);
        for operator in methods.map(Operator::Call).chain(casts) {
            let (text, result) = match operator {
                Operator::Call(Method::Pow) => ("a.pow(b as u32)".into(), int_type),
                Operator::Call(method) => {
                    let argument = method.argument(int_type).map_or("", |_| "b");
                    (format!("a.{}({argument})", method.name()), method.result(int_type).unwrap())
                }
                Operator::Cast(target) => (format!("a as {target}"), target),
                _ => unreachable!(),
            };
            let rows: Vec<_> =
                (0..24).map(|_| [(); 2].map(|()| rng.choice(edges).unwrap())).collect();
            let value = |&[a, b]: &[i128; 2]| {
                let b = if text.contains("pow") {
                    Width::of(IntType::U32).encode(b)
                } else {
                    width.encode(b)
                };
                Some(int_type.wrap(Width::of(result).decode(operator.apply(
                    width,
                    width.encode(a),
                    b,
                )?)))
            };
            expected.push(rows.iter().map(value).collect::<Vec<_>>());
            samples.push(Sample {
                int_type,
                text: format!("({text}) as {int_type}"),
                is_truth: false,
                rows,
            });
        }
    }
    for ((sample, expected), real) in samples.iter().zip(expected).zip(rustc::values(&samples)) {
        assert_eq!(real, expected, "{} in {} on {:?}", sample.text, sample.int_type, sample.rows);
    }
}

#[test]
fn the_plain_search_casts_and_calls() {
    assert_eq!(shortest(&query("u8", &["n:i32=-1,300,7"], "255,44,7"), 9), ["n as u8"]);
    assert_eq!(shortest(&query("u8", &["p:bool=t,f"], "1,0"), 9), ["p as u8"]);
    assert_eq!(shortest(&query("u8", &["c:char='a','b'"], "98,99"), 9)[0], "c as u8+1");
    let two = query("i32", &["a=5,-70,33,9,-4,18", "b=80,3,-21,7,61,18"], "5,-70,-21,7,-4,18");
    assert_eq!(shortest(&two, 9), ["a.min(b)", "b.min(a)"]);
}

#[test]
fn a_shift_needs_no_cast_and_a_cast_no_space_after_a_bracket() {
    assert_eq!(shortest(&query("u64", &["c:u8=3,40,9"], "8,1099511627776,512"), 9), ["1<<c"]);
    let wrapped = query("u8", &["n:u16=700,1000,60001,5000"], "94,244,48,196");
    assert!(shortest(&wrapped, 10).contains(&"(n/2)as u8".into()));
}

#[test]
fn long_methods_are_reached_at_a_discount() {
    let parity: Vec<_> = (0..64u32).map(|n| (n.count_ones() % 2 == 0).to_string()).collect();
    let found = reached(&query("u32", &["n=0..64"], &parity.join(",")), limits(0), 18);
    assert!(found.contains(".count_"), "{found}");
}

#[test]
fn a_goal_with_no_pattern_goes_into_a_table() {
    let bytes = query("u8", &["i:usize=0..7"], r#"b"Golf\"er""#);
    assert_eq!(reached(&bytes, limits(0), 14), r#"b"Golf\"er"[i]"#);
    let digits = query("u8", &["i:usize=0..10"], "6,2,5,5,4,5,6,3,7,6");
    assert_eq!(reached(&digits, limits(0), 19).len(), r#"b"6255456376"[i]-48"#.len());
    let array = query("i32", &["i:usize=0..3"], "-9173,88211,40507");
    assert_eq!(reached(&array, limits(0), 22), "[-9173,88211,40507][i]");
    let primes = query("u8", &["n=0..20"], "f,f,t,t,f,t,f,t,f,f,f,t,f,t,f,f,f,t,f,t");
    assert_eq!(
        reached(&primes, SearchLimits { max_mask: u128::MAX, ..limits(0) }, 13),
        "382803>>n&1<1"
    );
}

#[test]
fn an_array_may_hold_expressions() {
    let goal: Vec<_> = (1..40).map(|n| [n / 2, n * n][n % 2].to_string()).collect();
    assert_eq!(
        reached(&query("usize", &["n=1..40"], &goal.join(",")), limits(0), 14).len(),
        "[n/2,n*n][n%2]".len()
    );
}

#[test]
fn distinct_values_may_be_shared_within_a_class() {
    let mut query = query("i32", &["n=4,8,2,6"], "0");
    (query.goal, query.modulus) = (parse_classes(&cells("a,a,b,b")).unwrap(), Some(2));
    assert_eq!(shortest(&query, 9), ["n/2"]);
    query.goal = Goal::Distinct(vec![0, 1, 2, 3]);
    assert!(shortest(&query, 5).is_empty());
}

#[test]
fn rows_that_are_not_stored_are_still_met() {
    let goal: Vec<_> = (0..300).map(|n| (n == 211).to_string()).collect();
    let limits = SearchLimits { stored_rows: 2, max_literal: 255, max_answers: 999, ..limits(6) };
    let found = search(&query("i32", &["n=0..300"], &goal.join(",")), &limits, Hooks::default());
    assert_eq!(found.unwrap().expressions, ["n==211"]);
}
