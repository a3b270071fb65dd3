//! Learns the values that reach an integer expression, and searches for a shorter one that agrees.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Duration;

use anyhow::Result;
use ra_ap_parser::SyntaxKind::*;

use super::Judge;
use super::brackets::{COMPARISON, level, precedence_demanded};
use super::candidate::Candidate;
use super::edit::Edit;
use super::program::Program;
use super::rewrites::Proposal;
use crate::expr::{self, Goal, Hooks, IntType, Query, SearchLimits, Variable};
use crate::syntax::{Node, code_tokens};

const MOST_OPERANDS: usize = 3;
const SITES_AT_ONCE: usize = 8;
/// Each further byte makes the expression search about ten times slower.
const LONGEST_SOUGHT: usize = 8;

/// Stands in an expression's place, and prints each new row of its operands' values and its own.
/// It ends the program once it has been reached very often or has seen many rows.
const PROBE: &str = r#"{
    static SEEN: std::sync::Mutex<(u32, Vec<String>)> = std::sync::Mutex::new((0, Vec::new()));
    let probed = EXPRESSION;
    let row = [CELLS].join(" ");
    let mut seen = SEEN.lock().unwrap();
    seen.0 += 1;
    if !seen.1.contains(&row) { println!("\nROW{row}"); seen.1.push(row); }
    if seen.0 > 20000 || seen.1.len() > 200 { std::process::exit(0) }
    probed
}"#;
const CELL: &str = r#"format!("{}={:?}", std::any::type_name_of_val(&VALUE), VALUE)"#;
const ROW_MARK: &str = "@probe ";

/// The expressions that have been looked at, and what was found to replace them.
#[derive(Default)]
pub struct Discoveries {
    explored: HashSet<String>,
    found: BTreeMap<String, Vec<String>>,
}

impl Discoveries {
    /// Looks at a few expressions that are new, and says whether anything came of it.
    pub fn explore(&mut self, current: &Candidate, judge: &mut dyn Judge) -> Result<bool> {
        let program = &current.program;
        let mut sites: Vec<Site> = program.all(BIN_EXPR).filter_map(Site::new).collect();
        sites.retain(|site| !self.explored.contains(&site.identity()));
        sites.sort_by_key(|site| site.operands.len());
        sites.truncate(SITES_AT_ONCE);
        if sites.is_empty() {
            return Ok(false);
        }
        let probed: Vec<_> =
            sites.iter().map(|site| site.probe().splice(program.source())).collect();
        let outputs = judge.outputs(&probed.iter().map(String::as_str).collect::<Vec<_>>())?;
        let known = self.found.len();
        for (site, output) in sites.iter().zip(outputs).take_while(|_| !judge.is_late()) {
            self.explored.insert(site.identity());
            let found = site.shorter(program, &output).filter(|found| !found.is_empty());
            self.found.extend(found.map(|found| (site.node.text().to_owned(), found)));
        }
        Ok(self.found.len() > known)
    }

    pub fn propose(&self, program: &Program) -> Proposal {
        let edits = program.all(BIN_EXPR).flat_map(|node| {
            self.found
                .get(node.text())
                .into_iter()
                .flatten()
                .map(move |text| Edit::swap(node, text))
        });
        Proposal { chance: 0.5, edits: edits.collect() }
    }
}

/// Arithmetic or a comparison on a few operands that can be evaluated twice without harm.
struct Site<'a> {
    node: Node<'a>,
    operands: Vec<Node<'a>>,
}

impl<'a> Site<'a> {
    fn new(node: Node<'a>) -> Option<Self> {
        let mut site = Self { node, operands: Vec::new() };
        site.gather(node)?;
        let is_simple =
            node.operands().all(|operand| matches!(operand.kind(), PATH_EXPR | LITERAL));
        let is_minimal =
            is_simple && node.operands().all(|o| o.kind() != LITERAL || o.text().len() < 2);
        ((1..=MOST_OPERANDS).contains(&site.operands.len()) && !is_minimal).then_some(site)
    }

    fn gather(&mut self, node: Node<'a>) -> Option<()> {
        let is_pure = |part: Node| {
            !matches!(part.kind(), CALL_EXPR | BLOCK_EXPR | MACRO_EXPR)
                && (part.kind() != METHOD_CALL_EXPR || part.text().ends_with(".len()"))
        };
        match node.kind() {
            LITERAL => {}
            BIN_EXPR if level(node.binary()?.1)? < COMPARISON => return None,
            PREFIX_EXPR if node.text().starts_with('*') => self.add(node),
            BIN_EXPR | PAREN_EXPR | PREFIX_EXPR => {
                node.operands().try_for_each(|n| self.gather(n))?
            }
            _ if node.subtree().all(is_pure) => self.add(node),
            _ => return None,
        }
        Some(())
    }

    fn add(&mut self, operand: Node<'a>) {
        if self.operands.iter().all(|known| known.text() != operand.text()) {
            self.operands.push(operand);
        }
    }

    /// The same sum spelled in another order gives the same query.
    fn identity(&self) -> String {
        let mut pieces: Vec<_> = code_tokens(self.node.text()).iter().map(|t| t.text).collect();
        pieces.sort_unstable();
        pieces.concat()
    }

    fn probe(&self) -> Edit {
        let values = self.operands.iter().map(|operand| operand.grouped()).chain(["probed".into()]);
        let cells: Vec<_> = values.map(|value| CELL.replace("VALUE", &value)).collect();
        let probe = PROBE.replace("ROW", ROW_MARK).replace("CELLS", &cells.join(","));
        Edit::swap(self.node, format!("({})", probe.replace("EXPRESSION", self.node.text())))
    }

    /// Expressions no longer than this one that agree with every row in a probe's output.
    fn shorter(&self, program: &Program, output: &str) -> Option<Vec<String>> {
        // An operand goes into the search as a word of the length that it will have in the end.
        let length = |node: Node| -> usize {
            let is_name = |text| program.bindings().any(|binding| binding.name == text);
            code_tokens(node.text())
                .iter()
                .map(|t| if is_name(t.text) { 1 } else { t.text.len() })
                .sum()
        };
        let brackets = |node: Node, kind| 2 * usize::from(node.kind() == kind);
        let words = self.operands.iter().zip(["A", "B", "C"]);
        let words: Vec<_> =
            words.map(|(&o, word)| word.repeat(length(o) + brackets(o, CAST_EXPR))).collect();
        let place = self.node.parent().filter(|up| up.kind() == PAREN_EXPR).unwrap_or(self.node);
        let spare: usize = words.iter().map(|word| word.len() - 1).min()?;
        let limits = SearchLimits {
            max_length: length(place).min(LONGEST_SOUGHT + spare),
            max_answers: 4,
            budget: Duration::from_millis(500),
            memory: 1 << 27,
            ..SearchLimits::default()
        };
        let query = query(place, &words, output)?;
        let found = expr::search(&query, &limits, Hooks::default()).ok()?.expressions;
        let respell = |text: &String| {
            let tokens = code_tokens(text).into_iter().map(|token| {
                let operand = words.iter().position(|word| word == token.text);
                operand.map_or_else(|| token.text.to_owned(), |at| self.operands[at].grouped())
            });
            tokens.collect::<Vec<_>>().join(" ")
        };
        Some(found.iter().map(respell).collect())
    }
}

/// Gives `None` unless the operands and the result, if it is no truth value, share an integer type.
fn query(place: Node, names: &[String], output: &str) -> Option<Query> {
    let rows: BTreeSet<&str> =
        output.lines().filter_map(|row| row.strip_prefix(ROW_MARK)).collect();
    let mut types = BTreeSet::new();
    let mut columns = vec![Vec::new(); names.len() + 1];
    for (cell, column) in rows.iter().flat_map(|row| row.split(' ').zip(0..)) {
        let (of, value) = cell.split_once('=')?;
        let truth = value.parse::<bool>().ok().filter(|_| column == names.len());
        types.extend(truth.is_none().then_some(of.trim_start_matches('&')));
        let number = value.parse().ok().or_else(|| Some(value.parse::<u128>().ok()? as i128));
        columns.get_mut(column)?.push(number.or(truth.map(i128::from))?);
    }
    let int_type: IntType = types.first().filter(|_| types.len() == 1)?.parse().ok()?;
    let results = columns.pop()?;
    let modulus = place.parent().and_then(Node::binary).and_then(|(left, operator, right)| {
        right.text().parse::<i128>().ok().filter(|n| left == place && operator == "%" && *n > 0)
    });
    let goal = match modulus {
        _ if rows.first()?.contains("bool=") => {
            Goal::Truths(results.iter().map(|&n| n > 0).collect())
        }
        Some(modulus) if results.iter().all(|&n| n >= 0) => {
            let allowed = Goal::exactly(results.iter().map(|n| n % modulus)).allowed();
            Goal::Remainders { modulus, allowed }
        }
        _ => Goal::exactly(results),
    };
    let variables =
        names.iter().cloned().zip(columns).map(|(name, values)| Variable { name, values });
    let precedence = precedence_demanded(place);
    Some(Query { int_type, variables: variables.collect(), goal, precedence })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_of_a_probe_give_a_shorter_expression() {
        let program = Program::parse("|digits|f((digits[0]-48)*2+0)").unwrap();
        let site = program.all(BIN_EXPR).find_map(Site::new).unwrap();
        let rows = (48..52).map(|n| format!("noise\n{ROW_MARK}u8={n} u8={}\n", (n - 48) * 2));
        let found = site.shorter(&program, &rows.collect::<String>()).unwrap();
        let result =
            Candidate::starts(program.source())[0].edited(&Edit::swap(site.node, &found[0]));
        assert!(result.unwrap().text.len() <= "|d|f(d[0]%4*2)".len(), "{found:?}");
    }

    #[test]
    fn calls_and_assignments_are_not_probed() {
        let program = Program::parse("a=f(b)+10;c+=10;d.len()%10").unwrap();
        let sites = program.all(BIN_EXPR).filter_map(Site::new).map(|site| site.node.text());
        assert_eq!(sites.collect::<Vec<_>>(), ["d.len()%10"]);
    }
}
