//! Programs that evaluate expressions on every row, so that rustc has the last word on them.
//! The rows arrive at run time, so that it cannot fold a variable into a constant.

use super::{Goal, Precedence, Query, ValueType, Variable};

/// Tests the type without giving it to the expression.
const HAS_TYPE: &str =
    "assert!(std::any::type_name_of_val(&answer) == std::any::type_name::<Int>());";

const READ_ROWS: &str = "
    fn golf_rows() -> Vec<Vec<i128>> {
        let parse = |line: String| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        std::io::stdin().lines().flatten().map(parse).collect()
    }";

/// Prints each expression that is right on all the rows of [`input`], one a line.
pub fn source(query: &Query, expressions: &[String]) -> String {
    let (int_type, result, count) = (query.int_type, query.answer_type(), query.variables.len());
    let reduce = query.modulus.map(|modulus| format!("% {}", int_type.show_value(modulus)));
    let (reduce, bind) = (reduce.unwrap_or_default(), bind(&query.variables));
    let answer = |text: &String| {
        let typed = match query.precedence {
            Precedence::Postfix if result.integer().is_some() => {
                format!("let answer = {text}; answer.count_ones(); {HAS_TYPE}")
            }
            Precedence::Cast if result.integer().is_some() => {
                format!("let answer = {text}; {HAS_TYPE}")
            }
            _ => format!("let answer: {result} = {text};"),
        };
        format!("({text:?}, |row| {{ {bind} {typed} answer as Int {reduce} }}),")
    };
    let answers: String = expressions.iter().map(answer).collect();
    let is_right = match query.goal {
        Goal::Integers(_) | Goal::Truths(_) => format!(
            "rows.iter().all(|row| {{
                let value = answer(row);
                row[{count}..].chunks(2).any(|ends| ends[0] as Int <= value && value <= ends[1] as Int)
            }})"
        ),
        _ => format!(
            "let mut owners = std::collections::BTreeMap::new();
            rows.iter().all(|row| *owners.entry(answer(row)).or_insert(row[{count}]) == row[{count}])"
        ),
    };
    format!(
        "type Int = {int_type};
        const GOLF_ANSWERS: &[(&str, fn(&[i128]) -> Int)] = &[{answers}];
        fn main() {{
            let rows = golf_rows();
            for (text, answer) in GOLF_ANSWERS {{
                if std::panic::catch_unwind(|| {{ {is_right} }}).unwrap_or(false) {{
                    println!(\"{{text}}\");
                }}
            }}
        }}{READ_ROWS}"
    )
}

/// A line for each row: the variables, then its class or both ends of each range that it allows.
pub fn input(query: &Query) -> String {
    let goals: Vec<Vec<i128>> = match query.goal.allowed() {
        Some(allowed) => (allowed.iter())
            .map(|allowed| allowed.0.iter().flat_map(|r| [*r.start(), *r.end()]).collect())
            .collect(),
        None => query.goal.classes().iter().map(|&class| vec![class as i128]).collect(),
    };
    goals.iter().enumerate().map(|(row, goal)| line(&query.variables, row, goal)).collect()
}

/// Prints the value of `expression` on each of the rows of [`variables_input`], one a line, until it panics.
/// `expected` is the type of its place, if that has one.
pub fn evaluator(variables: &[Variable], expression: &str, expected: Option<ValueType>) -> String {
    let annotation = expected.map(|expected| format!(": {expected}")).unwrap_or_default();
    format!(
        "fn main() {{
            for row in golf_rows() {{
                {}
                let goal{annotation} = {{\n{expression}\n}};
                println!(\"{{goal:?}}\");
            }}
        }}{READ_ROWS}",
        bind(variables)
    )
}

pub fn variables_input(variables: &[Variable], rows: usize) -> String {
    (0..rows).map(|row| line(variables, row, &[])).collect()
}

fn line(variables: &[Variable], row: usize, rest: &[i128]) -> String {
    let values = variables.iter().map(|variable| &variable.values[row]).chain(rest);
    values.map(|value| format!("{value} ")).collect::<String>() + "\n"
}

/// A statement that gives the variables their values from `row`.
fn bind(variables: &[Variable]) -> String {
    let names: String = variables.iter().map(|variable| format!("{},", variable.name)).collect();
    let values = variables.iter().enumerate().map(|(at, variable)| match variable.value_type {
        ValueType::Int(int_type) => format!("row[{at}] as {int_type},"),
        ValueType::Bool => format!("row[{at}] != 0,"),
        ValueType::Char => format!("char::from_u32(row[{at}] as u32).unwrap(),"),
    });
    format!("let ({names}) = ({});", values.collect::<String>())
}
