//! Prints every unlock stroke that draws a given picture.
//!
//! The idea: cut every long edge in two at the node it passes over. A picture is then a plain set of *segments*,
//! however it was spelled, and so is the ink of a stroke. Grow strokes one node at a time from each of the nine
//! starts. Drop a stroke as soon as it draws outside the picture, and print it when it has drawn all of it.

use std::process::ExitCode;

/// A node of the grid, 0 to 8 in reading order.
type Node = u8;

const NODES: std::ops::Range<Node> = 0..9;
const FEWEST_NODES: usize = 4;

/// A set of segments. Each one sets two bits, `9 * a + b` and `9 * b + a`, so its orientation is forgotten.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Picture(u128);

impl Picture {
    /// This picture with a straight line from `a` to `b` added.
    fn with_edge(self, a: Node, b: Node) -> Self {
        match middle(a, b) {
            Some(middle) => self.with_segment(a, middle).with_segment(middle, b),
            None => self.with_segment(a, b),
        }
    }

    fn with_segment(self, a: Node, b: Node) -> Self {
        Self(self.0 | 1 << (9 * a + b) | 1 << (9 * b + a))
    }

    fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    fn touches(self, node: Node) -> bool {
        (self.0 >> (9 * node)) & 0b1_1111_1111 != 0
    }
}

/// The node halfway between two different nodes. There is one if their rows and columns are both 0 or 2 apart.
fn middle(a: Node, b: Node) -> Option<Node> {
    let rows = (a / 3).abs_diff(b / 3);
    let columns = (a % 3).abs_diff(b % 3);
    (rows != 1 && columns != 1).then_some((a + b) / 2)
}

/// Whether `stroke`, which ends at `last`, may go on to `next`.
fn may_move(stroke: &[Node], last: Node, next: Node) -> bool {
    !stroke.contains(&next) && middle(last, next).is_none_or(|middle| stroke.contains(&middle))
}

/// Adds a line to `found` for each way to finish `target` from `stroke`, which has drawn `ink` so far.
fn search(target: Picture, stroke: &mut Vec<Node>, ink: Picture, found: &mut String) {
    if ink == target {
        found.extend(stroke.iter().map(|node| char::from(b'0' + node)));
        found.push('\n');
        return;
    }
    let last = stroke[stroke.len() - 1];
    for next in NODES {
        let ink = ink.with_edge(last, next);
        if ink.is_within(target) && may_move(stroke, last, next) {
            stroke.push(next);
            search(target, stroke, ink, found);
            stroke.pop();
        }
    }
}

/// The strokes that draw `picture`, one a line.
fn strokes(picture: Picture) -> String {
    let mut found = String::new();
    for start in NODES {
        search(picture, &mut vec![start], Picture::default(), &mut found);
    }
    found
}

fn parse_edge(word: &str) -> Result<(Node, Node), String> {
    match *word.as_bytes() {
        [a @ b'0'..=b'8', b @ b'0'..=b'8'] if a != b => Ok((a - b'0', b - b'0')),
        _ => Err(format!(
            "{word:?} is not an edge: write two different nodes from 0 to 8, one space between edges"
        )),
    }
}

fn parse(input: &str) -> Result<Picture, String> {
    let mut picture = Picture::default();
    for word in input.trim_end().split(' ') {
        let (a, b) = parse_edge(word)?;
        picture = picture.with_edge(a, b);
    }
    let touched = NODES.filter(|&node| picture.touches(node)).count();
    if touched < FEWEST_NODES {
        return Err(format!(
            "the picture touches {touched} nodes, but it must touch at least {FEWEST_NODES}"
        ));
    }
    Ok(picture)
}

fn main() -> ExitCode {
    let input = std::io::read_to_string(std::io::stdin())
        .map_err(|error| format!("cannot read the input: {error}"));
    match input.and_then(|input| parse(&input)) {
        Ok(picture) => {
            print!("{}", strokes(picture));
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(input: &str) -> String {
        strokes(parse(input).unwrap())
    }

    #[test]
    fn eight_edges_pass_over_a_node() {
        let pairs = NODES.flat_map(|b| (0..b).map(move |a| (a, b)));
        let long: Vec<_> = pairs.filter(|&(a, b)| middle(a, b).is_some()).collect();
        assert_eq!(long, [(0, 2), (3, 5), (0, 6), (2, 6), (1, 7), (0, 8), (2, 8), (6, 8)]);
    }

    #[test]
    fn spelling_does_not_change_the_picture() {
        assert_eq!(parse("14 35 58\n"), parse("85 34 41 54\n"));
        assert_eq!(parse("14 35 58\n"), parse("14 35 34 45 58 41\n"));
    }

    #[test]
    fn a_stroke_passes_over_visited_nodes_only() {
        assert_eq!(solve("02 24 47\n"), "01247\n10247\n74210\n");
    }

    #[test]
    fn a_picture_in_two_pieces_has_no_stroke() {
        assert_eq!(solve("13 58\n"), "");
    }

    #[test]
    fn middles_count_towards_the_four_nodes() {
        assert!(parse("02 24\n").is_ok());
        assert!(parse("02 12\n").unwrap_err().contains("touches 3 nodes"));
    }

    #[test]
    fn malformed_edges_are_refused() {
        for input in ["", "01 12 29", "01 12 25 55", "012 25", "01  12 25", "01 12\n25", "ab bc cf"]
        {
            assert!(parse(input).unwrap_err().contains("is not an edge"), "{input:?}");
        }
    }
}
