use golf_compare::{Leeway, LetterCase, Tolerance};

use super::*;
use crate::signature::Signature;
use crate::workspace::Truth;

/// The outputs of some pasted cases, of which the first is expected.
struct Outputs<'a>(&'a [&'a str], Comparison);

impl Outputs<'_> {
    fn with<T>(&self, work: impl Fn(Wanted) -> T) -> T {
        let shape = &Shape::of_pasted(&Vec::from_iter(self.0.iter().map(|side| ["", side])));
        let string = lone_string(self.0[0]);
        let (side, is_text) = (string.as_deref().unwrap_or(self.0[0]), string.is_some());
        let sameness = Sameness { comparison: self.1, truth: Truth::Plain };
        work(Wanted { side, is_text, may_be_quoted: true, has_choices: false, shape, sameness })
    }

    fn take_printed(&self, printed: &str) -> bool {
        self.with(|wanted| wanted.accepts_printed(printed))
    }

    /// `result` is a type, a colon, and a value as `{:?}` shows it.
    fn take_returned(&self, result: &str) -> bool {
        let (of, value) = result.split_once(": ").unwrap();
        let signature = Signature::parse(&format!("fn() -> {of}")).unwrap();
        self.with(|wanted| {
            wanted.accepts_returned(&signature.result_from(value.as_bytes()).unwrap())
        })
    }
}

type Table<'a> = [(&'a [&'a str], &'a [&'a str], &'a [&'a str])];

/// Each row has the outputs of some cases, what is right for the first, and what is wrong.
fn assert_verdicts<'a>(
    table: &Table<'a>,
    comparison: Comparison,
    takes: fn(&Outputs<'a>, &str) -> bool,
) {
    for &(sides, right, wrong) in table {
        for (outputs, verdict) in [(right, true), (wrong, false)] {
            for output in outputs {
                assert_eq!(
                    takes(&Outputs(sides, comparison), output),
                    verdict,
                    "{output} for {sides:?}"
                );
            }
        }
    }
}

#[test]
fn printed_output_is_compared_as_a_value() {
    let table: &Table = &[
        (
            &["[2,3,1]"],
            &["[2, 3, 1]\n", "(2 3 1)", "2\n3\n1", "2, 3, 1, "],
            &["[2,1,3]", "[[2,3,1]]"],
        ),
        (&["\"a b\""], &["a b\n", "\"a b\"", "'a b'", "a b \n"], &["a  b", "A b", "[\"a b\"]"]),
        (&["\"a \""], &["a \n", "a "], &["a", "a  "]),
        (&["\"a\"", "\"b \""], &["a\n"], &["a \n"]),
        (&["a b"], &["a b", "\"a b\""], &["ab", ""]),
        (&["\"12\""], &["12"], &["12.0"]),
        (&["\"\""], &["", "\"\""], &["[]", "0"]),
        (&["truthy"], &["true", "1", "True"], &["2", "0", "\"true\"", ""]),
        (&["5"], &["5.0", " 5", "Some(5)"], &["[5]", "5 5", "05", "5 # no remarks", ""]),
        (&["[[1]]"], &["[ [1] ]", "1"], &["[[[1]]]"]),
        (&["[[1],[2]]"], &["1 \n2 \n"], &["1 2"]),
        (&["[[1],[]]"], &["1\n\n"], &["1\n"]),
        (&["[route, 66]", "[a]"], &["route\n66", "[\"route\", \"66\"]"], &["route 66.0"]),
        (&["x=1, y=2"], &["x=1, y=2", "1 2"], &["q=1, q=2"]),
        (&["1 2\n3 4"], &["1 2 \n3 4\n"], &["1 2 3 4", "1  2\n3  4", "[[1,2],[3,4]]"]),
        (&["1", " 1\n2 2"], &["1"], &[" 1", "1.0"]),
    ];
    assert_verdicts(table, Compare::Lines.into(), Outputs::take_printed);
}

#[test]
fn a_returned_value_is_compared_as_its_type_says() {
    let table: &Table = &[
        (&["'a '"], &[r#"String: "a ""#, "Vec<u8>: [97, 32]"], &[r#"String: "a""#]),
        (&["007"], &[r#"String: "007""#], &["u8: 7", r#"String: "7""#]),
        (&["1.10"], &["f32: 1.1", r#"String: "1.10""#], &[r#"String: "1.1""#]),
        (&["()"], &[r#"String: "()""#], &[r#"String: "[]""#, r#"String: """#]),
        (&["a"], &["char: 'a'"], &[r#"String: "'a'""#]),
        (&["5, 32"], &["(u8, u8): (5, 32)", "Vec<u8>: [5, 32]"], &["u8: 5"]),
        (&["Apr, Dec"], &[r#"[&str; 2]: ["Apr", "Dec"]"#], &[r#"String: "AprDec""#]),
        (&["5", "5, 32"], &["Vec<i8>: [5]"], &[]),
        (&["5"], &["Option<u8>: Some(5)"], &["Vec<i8>: [5]", "Option<u8>: None"]),
        (&["null", "5"], &["Option<u8>: None"], &["Option<u8>: Some(0)"]),
        (&["[5]"], &["BTreeSet<i8>: {5}"], &["i8: 5", "Vec<Vec<i8>>: [[5]]"]),
        (&["['a', 'b']"], &[r#"String: "ab""#, "Vec<u8>: [97, 98]"], &[r#"String: "ba""#]),
        (&["1", "2 2\n2 2"], &["Vec<Vec<i8>>: [[1]]", r#"String: "1\n""#], &[]),
        (
            &[" 1\n10"],
            &["Vec<i8>: [1, 10]", r#"Vec<&str>: [" 1 ", "10"]"#],
            &[r#"Vec<&str>: ["1", "10"]"#, r#"String: "1\n10""#],
        ),
    ];
    assert_verdicts(table, Compare::Lines.into(), Outputs::take_returned);
}

#[test]
fn order_case_and_tolerance_reach_into_values_together() {
    let tolerance = Some(Tolerance { absolute: 0.01, relative: 0.0 });
    let leeway = Leeway { case: LetterCase::Ignored, tolerance };
    let loose = Comparison { leeway, ..Compare::UnorderedLines.into() };
    let pairs = &["[[0.333, 'É'], [1, 'b']]"][..];
    let printed: &Table = &[
        (pairs, &["1 B\n0.3333 é"], &["B 1\n0.3333 é", "1 B\n0.35 é", "1 b\n1 b"]),
        (&["1,0.333\n2,0.667"], &["2,0.66667\n1,0.33333"], &["2,0.7\n1,0.33333"]),
    ];
    assert_verdicts(printed, loose, Outputs::take_printed);
    let right = "Vec<(f32, char)>: [(1.0, 'B'), (0.33333, 'é')]";
    assert_verdicts(&[(pairs, &[right], &[])], loose, Outputs::take_returned);
    assert_verdicts(&[(pairs, &[], &[right])], Compare::Lines.into(), Outputs::take_returned);
}

#[test]
fn a_diff_spells_both_alike_and_names_the_item() {
    let shown = |mode: Compare| {
        let lines = Outputs(&["[[1,2],[3,4]]"], mode.into()).with(|it| it.diff_printed("1 2\n3 5"));
        Vec::from_iter(lines.iter().map(Line::to_string))
    };
    let note = "(first difference at [1][1]: expected 4, got 5)";
    assert_eq!(shown(Compare::Lines), ["- [[1, 2], [3, 4]]", "+ [[1, 2], [3, 5]]", note]);
    assert_eq!(shown(Compare::UnorderedLines)[2], "([3, 4] is missing)");
}
