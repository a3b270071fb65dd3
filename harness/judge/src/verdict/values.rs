//! Whether what an answer printed or returned is the value that a case expects.

use crate::compare::{Change, Compare, Comparison, Line, agree, diff};
use crate::signature::Signature;
use crate::value::{Notation, Value, lone_string, readings, shaped};
use crate::visible::around;

#[derive(Clone, Copy)]
pub struct ByValue {
    /// For text with no quotes around it. Its leeway applies within values too.
    pub comparison: Comparison,
    pub notation: Notation,
}

impl ByValue {
    /// With a `signature`, `output` is the result that its driver reported.
    pub fn accepts(&self, expected: &[u8], output: &[u8], signature: Option<&Signature>) -> bool {
        let is_as_written = || agree(self.comparison, expected, output);
        match (texts(expected, output), signature) {
            (Some((side, result)), Some(signature)) => {
                signature.results(result).iter().any(|result| self.accepts_returned(side, result))
            }
            (Some((side, printed)), None) => is_as_written() || self.accepts_printed(side, printed),
            (None, _) => is_as_written(),
        }
    }

    /// `None` unless both are text.
    pub fn diff(
        &self,
        expected: &[u8],
        output: &[u8],
        signature: Option<&Signature>,
    ) -> Option<Vec<Line>> {
        let (side, output) = texts(expected, output)?;
        Some(match signature {
            Some(signature) => self.diff_returned(side, &signature.results(output)),
            None => self.diff_printed(side, output),
        })
    }

    fn accepts_printed(&self, expected: &str, printed: &str) -> bool {
        if lone_string(expected).is_some_and(|text| self.same_output(&text, printed)) {
            return true;
        }
        let Some(got) = self.printed_values(expected, printed) else { return false };
        let Some(wanted) = shaped(expected) else {
            return matches!(&got[..], [Value::Text(text)] if self.same_text(expected, text));
        };
        match (&wanted[..], &got[..]) {
            (_, [one]) if self.accepts_one(&wanted, one) => true,
            // A program may print a list's items without the brackets around them.
            ([Value::List(items)], _) => {
                !matches!(&got[..], [Value::List(_)]) && self.same_lists(items, &got)
            }
            _ => self.same_lists(&wanted, &got),
        }
    }

    fn accepts_returned(&self, expected: &str, returned: &Value) -> bool {
        match returned {
            // A picture has lost the spaces at the ends of its lines.
            Value::Text(text) if expected.contains('\n') => self.same_output(expected, text),
            Value::Text(text) => {
                self.same_text(lone_string(expected).as_deref().unwrap_or(expected), text)
            }
            _ => readings(expected).any(|wanted| self.accepts_one(&wanted, returned)),
        }
    }

    fn diff_printed(&self, expected: &str, printed: &str) -> Vec<Line> {
        match (lone_string(expected), self.printed_values(expected, printed)) {
            (None, Some(got)) if !got.is_empty() && !expected.contains('\n') => {
                self.diff_values(expected, &as_one(got))
            }
            (text, _) => self.diff_text(text.as_deref().unwrap_or(expected), printed),
        }
    }

    /// `results` are the values that a function's result could stand for, strings last.
    fn diff_returned(&self, expected: &str, results: &[Value]) -> Vec<Line> {
        let text = lone_string(expected);
        match if text.is_some() { results.last() } else { results.first() } {
            Some(Value::Text(got)) if expected.contains('\n') => self.diff_text(expected, got),
            Some(got) => self.diff_values(expected, got),
            None => Vec::new(),
        }
    }

    fn diff_text(&self, text: &str, output: &str) -> Vec<Line> {
        diff(self.for_text(text), ended(text).as_bytes(), ended_once(output).as_bytes())
    }

    /// Both are spelled alike, so that only a real difference shows.
    fn diff_values(&self, expected: &str, got: &Value) -> Vec<Line> {
        let wanted = match got {
            Value::Text(_) => Value::Text(lone_string(expected).unwrap_or_else(|| expected.into())),
            _ => shaped(expected).map_or_else(|| Value::Text(expected.into()), as_one),
        };
        let [a, b] = [&wanted, got].map(Value::to_string);
        let mut lines = diff(Compare::Lines.into(), a.as_bytes(), b.as_bytes());
        lines.pop_if(|line| line.change == Change::Note);
        let (mut place, mut pair) = (String::new(), (&wanted, got));
        while let (Value::List(a), Value::List(b)) = pair
            && let Some(at) = a.iter().zip(b).position(|(a, b)| !self.same(a, b))
        {
            place += &format!("[{at}]");
            pair = (&a[at], &b[at]);
        }
        let [a, b] = [pair.0, pair.1].map(|item| around(item.to_string().as_bytes(), 0, 30));
        let text = format!("first difference at {place}: expected {a}, got {b}");
        lines.extend((!place.is_empty()).then_some(Line { change: Change::Note, text }));
        lines
    }

    fn printed_values(&self, expected: &str, printed: &str) -> Option<Vec<Value>> {
        // A flood cannot be right, and as values it would take many times its size.
        let is_flood = printed.len() > 4096 + 64 * expected.len();
        (!is_flood && self.comparison.mode != Compare::Exact).then(|| shaped(printed))?
    }

    /// A side of several values is a list or a tuple.
    fn accepts_one(&self, wanted: &[Value], got: &Value) -> bool {
        match (wanted, got) {
            ([one], _) if self.same(one, got) => true,
            ([one], _) if one.is_list() || !self.notation.outputs_lack_brackets => false,
            (_, Value::List(items)) => self.same_lists(wanted, items),
            _ => false,
        }
    }

    fn same(&self, expected: &Value, got: &Value) -> bool {
        let tolerance = self.comparison.leeway.tolerance;
        match (expected, got) {
            (Value::Number(a), Value::Number(b)) => {
                a.accepts(b, |a, b| tolerance.is_some_and(|tolerance| tolerance.accepts(a, b)))
            }
            (Value::Text(a), Value::Text(b)) => self.same_text(a, b),
            (Value::List(a), Value::List(b)) => self.same_lists(a, b),
            _ => expected.as_truth().is_some() && expected.as_truth() == got.as_truth(),
        }
    }

    fn same_lists(&self, expected: &[Value], got: &[Value]) -> bool {
        expected.len() == got.len() && expected.iter().zip(got).all(|(a, b)| self.same(a, b))
    }

    fn same_text(&self, expected: &str, got: &str) -> bool {
        self.comparison.leeway.matches(expected.as_bytes(), got.as_bytes())
    }

    fn same_output(&self, text: &str, output: &str) -> bool {
        let same =
            |output: &str| agree(self.for_text(text), ended(text).as_bytes(), output.as_bytes());
        same(output) || same(&ended(output))
    }

    /// Spaces at the end of a line count where a string has some.
    fn for_text(&self, text: &str) -> Comparison {
        let ends_in_space =
            text.ends_with('\n') || text.lines().any(|line| line != line.trim_end());
        let is_strict = ends_in_space && self.comparison.mode == Compare::Lines;
        if is_strict {
            Comparison { mode: Compare::Exact, ..self.comparison }
        } else {
            self.comparison
        }
    }
}

/// The expected side as it is written, with no final newline, and the output.
fn texts<'a>(expected: &'a [u8], output: &'a [u8]) -> Option<(&'a str, &'a str)> {
    let side = expected.strip_suffix(b"\n").unwrap_or(expected);
    str::from_utf8(side).ok().zip(str::from_utf8(output).ok())
}

fn ended(text: &str) -> String {
    format!("{text}\n")
}

fn ended_once(text: &str) -> String {
    ended(text.strip_suffix('\n').unwrap_or(text))
}

fn as_one(values: Vec<Value>) -> Value {
    <[Value; 1]>::try_from(values).map_or_else(Value::List, |[one]| one)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::{Leeway, LetterCase, Tolerance};
    use crate::value::values;

    fn plain() -> ByValue {
        ByValue { comparison: Compare::Lines.into(), notation: Notation::default() }
    }

    fn prints(by: ByValue, expected: &str, printed: &str) -> bool {
        by.accepts_printed(expected, printed)
    }

    fn returns(by: ByValue, expected: &str, returned: &str) -> bool {
        by.accepts_returned(expected, &values(returned).unwrap()[0])
    }

    #[test]
    fn printed_output_is_compared_as_a_value() {
        for (expected, right, wrong) in [
            ("[2,3,1]", &["[2, 3, 1]\n", "(2 3 1)", "2\n3\n1"][..], &["[2,1,3]", "[[2,3,1]]"][..]),
            ("\"a b\"", &["a b\n", "\"a b\"", "'a b'"], &["a  b", "A b", "[\"a b\"]"]),
            ("\"a \"", &["a \n", "a "], &["a", "a  "]),
            ("a b", &["a b", "\"a b\""], &["ab", ""]),
            ("\"12\"", &["12"], &["12.0"]),
            ("\"\"", &["", "\"\""], &["[]", "0"]),
            ("truthy", &["true", "1", "True"], &["2", "0", "\"true\"", ""]),
            ("5", &["5.0", " 5"], &["[5]", "5 5", "05", "5 # no remarks", ""]),
            ("[[1]]", &["[ [1] ]"], &["[1]", "1"]),
            ("1 2\n3 4", &["1 2\n3 4\n", "[[1,2],[3,4]]"], &["1 2 3 4", "1\n2 3 4"]),
        ] {
            for (outputs, verdict) in [(right, true), (wrong, false)] {
                for output in outputs {
                    assert_eq!(prints(plain(), expected, output), verdict, "{output}");
                }
            }
        }
    }

    #[test]
    fn a_returned_string_is_the_side_to_the_letter() {
        let returns = |expected, returned| returns(plain(), expected, returned);
        assert!(returns("'a '", "'a '") && returns("007", "'007'") && returns("()", "'()'"));
        assert!(!returns("'a '", "'a'") && !returns("1.10", "'1.1'") && !returns("()", "'[]'"));
        assert!(!returns("a", r#""'a'""#));
    }

    #[test]
    fn several_values_are_a_list_and_so_is_one_among_such() {
        let notation = Notation::of([["1", "5"], ["2", "5, 32"]].into_iter());
        let among = ByValue { notation, ..plain() };
        assert!(returns(among, "5, 32", "(5, 32)") && returns(among, "Apr, Dec", "['Apr', 'Dec']"));
        assert!(returns(among, "5", "[5]") && !returns(plain(), "5", "[5]"));
        assert!(!returns(among, "[5]", "5") && !returns(among, "[5]", "[[5]]"));
    }

    #[test]
    fn leeway_reaches_into_lists() {
        let tolerance = Some(Tolerance { absolute: 0.01, relative: 0.0 });
        let leeway = Leeway { case: LetterCase::Ignored, tolerance };
        let wide =
            ByValue { comparison: Comparison { leeway, ..Compare::Lines.into() }, ..plain() };
        for judge in [prints, returns] {
            assert!(judge(wide, "[0.333, ['É']]", "[0.33333, ['é']]"));
            assert!(!judge(wide, "[0.333]", "[0.35]"));
            assert!(!judge(plain(), "[0.333]", "[0.33333]"));
            assert!(!judge(plain(), "['É']", "['é']"));
        }
    }

    #[test]
    fn a_diff_spells_both_alike_and_names_the_item() {
        let shown = plain().diff_printed("[[1,2],[3,4]]", "[[1, 2], [3, 5]]");
        let shown: Vec<_> = shown.iter().map(Line::to_string).collect();
        let note = "(first difference at [1][1]: expected 4, got 5)";
        assert_eq!(shown, ["- [[1, 2], [3, 4]]", "+ [[1, 2], [3, 5]]", note]);
    }
}
