//! A chain of `if`s with an `else`, or a `match`, and the same choice among other values.

use ra_ap_parser::SyntaxKind::*;

use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub struct Choice<'a> {
    pub node: Node<'a>,
    /// The conditions, or the arms. The last value of an `if` has none.
    tests: Vec<Node<'a>>,
    pub values: Vec<Node<'a>>,
}

impl<'a> Choice<'a> {
    pub fn all(program: &'a ParsedSource) -> impl Iterator<Item = Self> {
        program.nodes().filter_map(Self::of).filter(|choice| choice.values.len() > 1)
    }

    fn of(node: Node<'a>) -> Option<Self> {
        let (mut tests, mut values, mut rest) = (Vec::new(), Vec::new(), node);
        if node.kind() == MATCH_EXPR {
            tests.extend(node.child(MATCH_ARM_LIST)?.children());
            values.extend(tests.iter().filter_map(|arm| arm.operands().last()));
        } else {
            while rest.kind() == IF_EXPR {
                tests.extend(rest.operands().next());
                values.extend(rest.operands().nth(1));
                rest = rest.operands().nth(2)?;
            }
            values.push(rest);
        }
        let values = values.into_iter().map(|value| value.only().unwrap_or(value)).collect();
        Some(Self { node, tests, values })
    }

    /// The same choice among other values. A branch that gives what the last does is left out.
    pub fn among(&self, values: &[String]) -> String {
        let (last, others) = (&values[values.len() - 1], &values[..values.len() - 1]);
        let branches = self.tests.iter().zip(others).filter(|(_, value)| *value != last);
        let Some(tested) = self.scrutinee() else {
            let ifs = branches.map(|(test, value)| format!("if {}{{{value}}}else ", test.text()));
            return format!("{}{{{last}}}", ifs.collect::<String>());
        };
        let arm = |arm: &Node, value: &String| {
            let head = arm.operands().last().map_or(0, |old| old.start() - arm.start());
            format!("{}({value})", &arm.text()[..head])
        };
        let mut arms: Vec<_> = branches.map(|(test, value)| arm(test, value)).collect();
        arms.extend(self.tests.last().map(|test| arm(test, last)));
        format!("match {}{{{}}}", tested.text(), arms.join(","))
    }

    fn scrutinee(&self) -> Option<Node<'a>> {
        self.node.operands().next().filter(|_| self.node.kind() == MATCH_EXPR)
    }

    /// The values in an array, with the choice as its index: work for the expression search.
    pub fn table(&self, values: &[String]) -> String {
        let indices: Vec<_> = (0..values.len()).map(|index| index.to_string()).collect();
        match (values, self.scrutinee()) {
            ([then, other], None) => {
                format!("[{other},{then}][{}as usize]", self.tests[0].grouped())
            }
            _ => format!("[{}][{}]", values.join(","), self.among(&indices)),
        }
    }

    /// The expression that every test compares, and what it is compared with in each.
    fn cases(&self) -> Option<(Node<'a>, Vec<String>)> {
        if let Some(tested) = self.scrutinee() {
            let patterns = self.tests[..self.tests.len() - 1].iter().map(|arm| {
                Some(arm.pattern().filter(|_| arm.child(MATCH_GUARD).is_none())?.text().to_owned())
            });
            return Some((tested, patterns.collect::<Option<_>>()?));
        }
        let (tested, ..) = self.tests[0].binary()?;
        let case =
            |test: &Node| match test.binary().filter(|(own, ..)| own.text() == tested.text())? {
                (_, "==", case) if case.kind() == LITERAL => Some(case.text().to_owned()),
                (_, "<", case) if case.text() == "1" => Some("0".into()),
                (_, "<", case) => Some(format!("..{}", case.integer()?)),
                (_, ">", case) => Some(format!("{}..", case.integer()? + 1)),
                (_, "!=", case) if case.text() == "0" => Some("1..".into()),
                _ => None,
            };
        Some((tested, self.tests.iter().map(case).collect::<Option<_>>()?))
    }

    /// Tables that are indexed by the tested number itself.
    pub fn direct_tables(&self, values: &[String]) -> Vec<String> {
        let Some((tested, cases)) = self.cases() else { return Vec::new() };
        let small =
            |case: &String| case.trim_end_matches("..").parse::<u8>().ok().filter(|n| *n < 12);
        let Some(cases) = cases.iter().map(small).collect::<Option<Vec<_>>>() else {
            return Vec::new();
        };
        let (tested, last) = (tested.grouped(), cases.iter().copied().max().unwrap_or(0));
        let value = |n| &*values[cases.iter().position(|case| *case == n).unwrap_or(cases.len())];
        let mut tables = Vec::new();
        for top in last.max(1)..=last + 1 {
            let array = (0..=top).map(value).collect::<Vec<_>>().join(",");
            for index in
                [tested.clone(), format!("{tested}.min({top})"), format!("{top}.min({tested})")]
            {
                tables.extend(["", "as usize"].map(|cast| format!("[{array}][{index}{cast}]")));
            }
        }
        tables
    }
}
