//! Every rewrite's and idiom's example is built and run, before and after, and must do the same.

use std::fmt::Write;
use std::fs::File;
use std::process::Command;

use super::idioms::IDIOMS;
use super::library::{STAGES, Stage};
use super::{Packer, REWRITES, propose};
use crate::candidate::Candidate;
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::template::{Matcher, fill};
use crate::verifier::Coverage;

/// An example is the inside of a block, which may use all of this. Its value is compared, as is
/// what it prints, but for a space at the end, and what it leaves in the variables.
const SURROUNDINGS: &str = r#"
use std::io::{self, BufRead, Read, Write};
fn f(n: i32) -> i32 { print!("<{n}>"); n + 1 }
fn show(values: &[&dyn std::fmt::Debug]) { println!("\n{values:?}") }
macro_rules! example {
    ($a:ident $b:ident $c:ident $d:ident $i:ident $v:ident $s:ident $t:ident $o:ident $r:ident $block:block) => { || {
        let [mut $a, mut $b, mut $c, mut $d]: [i32; 4] = [7, 3, 12, 5];
        let (mut $i, mut $v, $s, mut $t) = (1_usize, vec![3_i32, 1, 2], "ab c", String::from("x"));
        let ($o, $r) = (Some(4_i32), Ok::<i32, ()>(4));
        show(&[&$block]);
        show(&[&[$a, $b, $c, $d], &$i, &$v, &$t]);
    } };
}"#;
const STDIN: &str = "12 3\n";

/// A pattern with variables and statements in its holes.
pub fn filled(pattern: &str) -> String {
    let letters = "abcdpqxy".chars().zip("abcdpqxy".split_inclusive(|_| true));
    fill(pattern, &letters.chain([('o', "+"), ('s', "f(1);")]).collect::<Vec<_>>())
}

/// The example in its normal spelling, and what the edits make of that.
fn results(example: &str, edits: &dyn Fn(&ParsedSource) -> Vec<Edit>) -> Vec<String> {
    let start = Candidate::first(example);
    let results = edits(&start.program).into_iter().filter_map(|edit| start.edited(&edit));
    let saved = |it: &Candidate| it.program.typed(it.program.source()).saved();
    results.map(|result| saved(&result)).filter(|source| *source != saved(&start)).collect()
}

/// What is wrong with these pairs of sources. One program holds them all.
fn differences(pairs: &[[String; 2]]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut text = format!("{SURROUNDINGS}\nconst EXAMPLES: &[fn()] = &[\n");
    for source in pairs.iter().flatten() {
        writeln!(text, "example!(a b c d i v s t o r {{{source}}}),").unwrap();
    }
    text +=
        "];\nfn main() { EXAMPLES[std::env::args().nth(1).unwrap().parse::<usize>().unwrap()]() }";
    let [source, input, program] = ["main.rs", "in", "main"].map(|name| folder.path().join(name));
    std::fs::write(&source, text).unwrap();
    std::fs::write(&input, STDIN).unwrap();
    let flags =
        ["--edition=2024", "-Awarnings", "-Cdebug-assertions=off", "-Ccodegen-units=1", "-o"];
    let built = Command::new("rustc").args(flags).arg(&program).arg(&source).output().unwrap();
    if !built.status.success() {
        return vec![String::from_utf8_lossy(&built.stderr).into()];
    }
    let run = |number: usize| {
        let mut command = Command::new(&program);
        let run = command.arg(number.to_string()).stdin(File::open(&input).unwrap()).output();
        run.ok()
            .filter(|run| run.status.success())
            .map(|run| String::from_utf8_lossy(&run.stdout).replace(" \n", "\n"))
    };
    let differs = |(at, [before, after]): (usize, &[String; 2])| {
        let (old, new) = (run(2 * at), run(2 * at + 1));
        (old.is_none() || old != new)
            .then(|| format!("{before} gives {old:?}, but {after} {new:?}"))
    };
    pairs.iter().enumerate().filter_map(differs).collect()
}

#[test]
fn every_rewrite_makes_its_example_and_both_do_the_same() {
    let (mut misses, mut pairs) = (Vec::new(), Vec::new());
    for (_, rewrite) in REWRITES.iter() {
        let [before, after] = rewrite.example;
        let results = results(before, &|program| {
            let mut edits = Vec::new();
            (rewrite.propose)(program, &mut edits);
            edits
        });
        if !results.iter().any(|result| result == after) {
            misses.push(format!("{before} should give {after}, but gives {results:?}"));
        }
        // Only a puzzle can call a function by its signature, as the tests of the command do.
        if before.starts_with("//:") {
            continue;
        }
        // A function answer is called.
        let called = [format!("{before}g(a)"), format!("({after})(a)")];
        pairs.push(if after.starts_with('|') { called } else { rewrite.example.map(String::from) });
    }
    misses.extend(differences(&pairs));
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn every_idiom_changes_its_example_into_one_that_does_the_same() {
    let (mut misses, mut pairs) = (Vec::new(), Vec::new());
    for idiom in IDIOMS.iter() {
        let results = results(&idiom.example, &|program| idiom.edits(&Matcher::new(program)));
        match results.into_iter().next() {
            Some(result) => pairs.push([idiom.example.clone(), result]),
            None => misses.push(format!("{} does not change {}", idiom.rule.name, idiom.example)),
        }
    }
    misses.extend(differences(&pairs));
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn every_function_of_the_library_builds_and_runs() {
    let value = |letter| match letter {
        'n' => "2_u32",
        'b' => "true",
        's' => "s",
        'l' => "&[1_u32,2,2][..]",
        'g' => "&[vec![1_u32,2]][..]",
        'i' => "1_u32..3",
        'p' => "(1_u32..3).zip(0_u32..3)",
        'j' => "[1_u32,2].chunks(2)",
        _ => "s.split(' ')",
    };
    let called = |Stage { takes, gives, body }: &Stage| {
        let body =
            fill(body, &Vec::from_iter(['a', 'b'].into_iter().zip(takes.chars().map(value))));
        let source = match gives {
            'n' => format!("u32::clone(&({body}))"),
            'b' => format!("true==({body})"),
            's' => format!("String::clone(&({body}))"),
            'l' => format!("Vec::<u32>::len(&({body}))"),
            'g' => format!("Vec::<Vec<u32>>::len(&({body}))"),
            _ => format!("({body}).count()"),
        };
        [source.clone(), source]
    };
    assert_eq!(differences(&Vec::from_iter(STAGES.iter().map(called))), [""; 0]);
}

#[test]
fn packed_text_prints_as_it_was() {
    let verse = "The \"tide\" comes in, the tide goes out,\nthe {tide} comes in again \\ and out.."
        .repeat(3);
    let (number, mut pairs) = (format!("0.{}", "0123456789".repeat(9)), Vec::new());
    for (text, counts_characters, ways) in
        [(&verse, false, 1), (&verse, true, 3), (&number, false, 1), (&number, true, 3)]
    {
        let printers = Packer::new(counts_characters).printers(text).to_vec();
        assert_eq!(printers.len(), ways, "{printers:?}");
        pairs.extend(printers.into_iter().map(|it| [format!("print!(\"{{}}\",{text:?})"), it]));
    }
    assert_eq!(differences(&pairs), [""; 0]);
}

#[test]
fn a_signature_changes_its_integers_with_the_program() {
    let all = |it: &ParsedSource| propose(it, Coverage::Whole).flat_map(|it| it.edits).collect();
    let results = results("//: fn(u32) -> u32\n|n|[4,5][n as usize]", &all);
    assert!(results.contains(&"//: fn(usize) -> usize\n|n|[4,5][n]".into()), "{results:?}");
}

#[test]
fn no_limit_shrinks_to_fit_guessed_inputs() {
    let start = Candidate::first("|v|v.fold(99,f)");
    let shrinks = |coverage| {
        let mut edits = propose(&start.program, coverage).flat_map(|it| it.edits);
        edits.any(|edit| start.edited(&edit).is_some_and(|it| it.text.contains("(9,")))
    };
    assert_eq!([Coverage::Trusted, Coverage::Guessed].map(shrinks), [true, false]);
}

#[test]
fn examples_that_differ_are_noticed() {
    let pairs = [["a+b", "b+a"], ["a-b", "b-a"], ["v[9]", "v[9]"]].map(|it| it.map(String::from));
    assert_eq!(differences(&pairs).len(), 2);
}

#[test]
fn no_damaged_source_makes_a_rewrite_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for (_, rewrite) in REWRITES.iter() {
        let mut current = Candidate::first(rewrite.example[0]);
        for _ in 0..15 {
            let edits: Vec<_> =
                propose(&current.program, Coverage::Whole).flat_map(|it| it.edits).collect();
            let Some(edit) = random.choice(edits) else { break };
            current = current.edited(&edit).unwrap_or(current);
        }
        assert!(ParsedSource::parse(&current.text).is_some(), "{}", current.text);
    }
}
