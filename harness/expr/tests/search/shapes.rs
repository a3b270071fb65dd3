//! Casts, methods and tables, against rustc.

use std::time::Duration;

use golf_expr::{
    Goal, Hooks, Query, SearchLimits, cells, parse_classes, parse_goal, parse_variable, search,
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
