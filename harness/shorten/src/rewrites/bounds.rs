//! A loop that counts its results can stop at a number that the output shows.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Proposal, Rule};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

/// Numbers at which a loop might end.
#[derive(Default)]
pub struct LoopEnds(Vec<i128>);

impl LoopEnds {
    pub const RULE: Rule = Rule::structural("bounds/end-in-output", 0.3);

    /// The number after the last one printed, and how many words and lines there are.
    pub fn seen_in(output: &str) -> Self {
        let mut numbers = output.rsplit(|c: char| !c.is_ascii_digit());
        let last = numbers.find_map(|digits| digits.parse::<u32>().ok());
        let counts = [output.split_whitespace().count(), output.lines().count()];
        let mut bounds: Vec<_> = last.map(|last| i128::from(last) + 1).into_iter().collect();
        bounds.extend(counts.map(|count| count as i128).iter().filter(|count| **count > 1));
        bounds.dedup();
        Self(bounds)
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let mut edits = Vec::new();
        for range in program.all(RANGE_EXPR).filter(|range| range.text().ends_with("..")) {
            let start = range.operands().next().and_then(Node::integer).unwrap_or(0);
            let Some(stop) = range.ancestors().find_map(|user| stop(user, range)) else { continue };
            let ends = self.0.iter().flat_map(|bound| [*bound, bound + start]);
            edits.extend(ends.map(|end| stop.clone().insert(range.end(), end.to_string())));
        }
        for node in program.all(WHILE_EXPR) {
            let Some(body) = node.operands().last() else { continue };
            // A condition may be a block that does something first.
            let steps = node.operands().next().map(Node::statements).unwrap_or_default();
            let steps: String = steps.iter().rev().skip(1).rev().map(|step| step.text()).collect();
            let heads = self.0.iter().map(|bound| format!("for _ in 0..{bound}{{{steps}"));
            edits.extend(heads.map(|head| Edit::new(node.start()..body.start() + 1, head)));
        }
        Proposal { rule: Self::RULE, edits }
    }
}

/// The edit that removes whatever ends the use of an endless range.
fn stop(user: Node, range: Node) -> Option<Edit> {
    if let Some(items) = user.receiver(&["take", "take_while"]) {
        return Some(Edit::delete(user.operands().next()?.end()..user.end()))
            .filter(|_| items.covers(&range.span()));
    }
    let it = ForLoop::of(user).filter(|it| it.iterator.covers(&range.span()))?;
    let breaks = |test: &Node| {
        test.operands().nth(1).and_then(Node::only).is_some_and(|only| only.kind() == BREAK_EXPR)
    };
    let test = it.body.subtree().filter(|node| node.kind() == IF_EXPR).find(breaks)?;
    Some(Edit::delete(test.span()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::candidate::Candidate;

    #[test]
    fn the_last_number_printed_ends_the_range() {
        for (counted, bounded) in [
            ("for n in(1..).filter(p).take(3){f(n)}", "for n in(1..14).filter(p){f(n)}"),
            ("for n in 1..{if c>2{break}f(n)}", "for n in 1..14{f(n)}"),
        ] {
            let start = &Candidate::first(counted);
            let edits = LoopEnds::seen_in("2\n7\n13\n").propose(&start.program).edits;
            assert_eq!(start.edited(&edits[0]).unwrap().program.source(), bounded);
        }
    }
}
