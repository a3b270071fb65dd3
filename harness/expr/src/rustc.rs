//! What the real compiler makes of expressions.

use std::fmt::Write;
use std::process::{Command, Output};

use crate::IntType;

/// An expression over `a` and `b`, and the rows to run it on.
pub struct Sample {
    pub int_type: IntType,
    pub text: String,
    pub is_truth: bool,
    pub rows: Vec<[i128; 2]>,
}

/// Sample `n` is on line `n + 1`.
fn program(samples: &[Sample]) -> String {
    let (mut functions, mut calls) = (String::new(), String::new());
    for (index, Sample { int_type, text, is_truth, rows }) in samples.iter().enumerate() {
        let result = if *is_truth { "bool".into() } else { int_type.to_string() };
        let variables = format!("let (a, b) = (a as {int_type}, b as {int_type});");
        let body = format!("{variables} let r: {result} = {text}; r as i128");
        writeln!(functions, "fn f{index}(a: i128, b: i128) -> i128 {{ {body} }}").unwrap();
        writeln!(calls, "show(f{index}, &{rows:?});").unwrap();
    }
    functions
        + "#[inline(never)] fn show(f: fn(i128, i128) -> i128, rows: &[[i128; 2]]) {
               for &[a, b] in rows {
                   match std::panic::catch_unwind(|| f(a, b)) {
                       Ok(value) => print!(\"{value} \"),
                       Err(_) => print!(\"panic \"),
                   }
               }
               println!();
           }
           fn main() { std::panic::set_hook(Box::new(|_| ()));"
        + &calls
        + "}"
}

pub fn build(samples: &[Sample]) -> (tempfile::TempDir, Output) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.rs"), program(samples)).unwrap();
    let flags = ["--edition", "2024", "-O", "-Awarnings", "--error-format=short", "main.rs"];
    let output = Command::new("rustc").args(flags).current_dir(&folder).output().unwrap();
    (folder, output)
}

/// Each sample's value on each row, with `None` for a panic.
pub fn values(samples: &[Sample]) -> Vec<Vec<Option<i128>>> {
    let (folder, built) = build(samples);
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let output = Command::new(folder.path().join("main")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let parse = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
    let values: Vec<_> = text.lines().map(parse).collect();
    assert_eq!(values.len(), samples.len());
    values
}
