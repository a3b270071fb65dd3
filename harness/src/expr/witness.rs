//! A program that tries answers on every row, so that rustc has the last word on them.

use super::{Goal, Query};

/// Prints each expression that is right on all the rows of [`input`], one a line.
/// The rows arrive at run time, so that rustc cannot fold a variable into a constant.
pub fn source(query: &Query, expressions: &[String]) -> String {
    let int_type = query.int_type;
    let result = match query.goal {
        Goal::Truths(_) => "bool".into(),
        _ => int_type.to_string(),
    };
    let reduce = query.modulus().map(|modulus| format!("% {}", int_type.show_value(modulus)));
    let reduce = reduce.unwrap_or_default();
    let names: String = query.variables.iter().map(|v| format!("{}, ", v.name)).collect();
    let count = query.variables.len();
    let answer = |text: &String| {
        format!(
            "({text:?}, |row| {{
                let [{names}..] = *row else {{ panic!() }};
                let answer: {result} = {text};
                answer as Int {reduce}
            }}),"
        )
    };
    let answers: String = expressions.iter().map(answer).collect();
    format!(
        "type Int = {int_type};
        const ANSWERS: &[(&str, fn(&[Int]) -> Int)] = &[{answers}];
        fn main() {{
            let parse = |line: String| line.split(' ').map(|word| word.parse().unwrap()).collect();
            let rows: Vec<Vec<Int>> = std::io::stdin().lines().flatten().map(parse).collect();
            for (text, answer) in ANSWERS {{
                let is_right = |row: &Vec<Int>| {{
                    let value = answer(row);
                    row[{count}..].chunks(2).any(|ends| ends[0] <= value && value <= ends[1])
                }};
                if std::panic::catch_unwind(|| rows.iter().all(is_right)).unwrap_or(false) {{
                    println!(\"{{text}}\");
                }}
            }}
        }}"
    )
}

/// A line for each row: the variables, then both ends of each range that the goal allows.
pub fn input(query: &Query) -> String {
    let mut text = String::new();
    for (row, allowed) in query.goal.allowed().iter().enumerate() {
        let variables = query.variables.iter().map(|variable| variable.values[row]);
        let ends = allowed.0.iter().flat_map(|range| [*range.start(), *range.end()]);
        let words = variables.chain(ends).map(|value| query.int_type.show_value(value));
        text += &(words.collect::<Vec<_>>().join(" ") + "\n");
    }
    text
}
