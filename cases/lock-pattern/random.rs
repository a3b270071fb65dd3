//! The inputs that `domain.rs` leaves out: other spellings, repeated edges and pictures that cannot be drawn.
//!
//! Most undrawable pictures here are one edge away from a stroke, because those are the ones that fool an answer.

type Pick<'a> = &'a mut dyn FnMut(u64) -> u64;
type Edge = (u8, u8);

const FEWEST_NODES: usize = 4;

pub fn input(pick: &mut dyn FnMut(u64) -> u64) -> String {
    let mut edges = match pick(1000) {
        0..400 => stroke(pick),
        400..850 => spoiled_stroke(pick),
        850..999 => scattered(2 + pick(9), pick),
        // Rare, since a dense picture leaves a search little to prune.
        _ => scattered(12 + pick(60), pick),
    };
    touch_enough_nodes(&mut edges);
    spell(&edges, pick)
}

/// The moves of a legal stroke.
fn stroke(pick: Pick) -> Vec<Edge> {
    let length = FEWEST_NODES + pick(6) as usize;
    let mut nodes = vec![pick(9) as u8];
    while nodes.len() < length {
        let last = nodes[nodes.len() - 1];
        let reachable =
            |&next: &u8| middle((last, next)).is_none_or(|middle| nodes.contains(&middle));
        let mut choices = (0..9).filter(|next| !nodes.contains(next)).filter(reachable).collect();
        nodes.push(take_one(&mut choices, pick));
    }
    nodes.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// A stroke with one edge added, removed or replaced. A few of these can still be drawn.
fn spoiled_stroke(pick: Pick) -> Vec<Edge> {
    let mut edges = stroke(pick);
    let change = pick(3);
    if change != 0 {
        take_one(&mut edges, pick);
    }
    if change != 1 {
        edges.extend(scattered(1, pick));
    }
    edges
}

fn scattered(count: u64, pick: Pick) -> Vec<Edge> {
    let edge = |_| {
        let from = pick(9) as u8;
        (from, (from + 1 + pick(8) as u8) % 9)
    };
    (0..count).map(edge).collect()
}

/// Joins new nodes to the picture until it is legal.
fn touch_enough_nodes(edges: &mut Vec<Edge>) {
    loop {
        let touched = |node| {
            edges.iter().any(|&(a, b)| a == node || b == node || middle((a, b)) == Some(node))
        };
        let untouched: Vec<u8> = (0..9).filter(|&node| !touched(node)).collect();
        if 9 - untouched.len() >= FEWEST_NODES {
            return;
        }
        edges.push((edges[0].0, untouched[0]));
    }
}

fn spell(edges: &[Edge], pick: Pick) -> String {
    let mut written = Vec::new();
    for &edge in edges {
        written.extend(spellings(edge, edges, pick));
    }
    let mut words = Vec::new();
    while !written.is_empty() {
        let (a, b) = take_one(&mut written, pick);
        words.push(if pick(2) == 0 { format!("{a}{b}") } else { format!("{b}{a}") });
    }
    words.join(" ") + "\n"
}

/// Edges that stand for `edge` without changing the picture that `all` draws.
fn spellings(edge @ (a, b): Edge, all: &[Edge], pick: Pick) -> Vec<Edge> {
    if let Some(middle) = middle(edge) {
        return match pick(4) {
            0 => vec![edge],
            1 => vec![(a, middle), (middle, b)],
            2 => vec![edge, (a, middle)],
            _ => vec![edge, (a, middle), (middle, b)],
        };
    }
    let straight_on = all.iter().find(|&&(from, to)| from == b && middle((a, to)) == Some(b));
    match straight_on {
        Some(&(_, to)) if pick(2) == 1 => vec![(a, to)],
        _ if pick(16) == 15 => vec![edge, edge],
        _ => vec![edge],
    }
}

/// The node that an edge passes over, if any.
fn middle((a, b): Edge) -> Option<u8> {
    (a != b && a / 3 % 2 == b / 3 % 2 && a % 3 % 2 == b % 3 % 2).then_some((a + b) / 2)
}

fn take_one<T>(items: &mut Vec<T>, pick: Pick) -> T {
    items.remove(pick(items.len() as u64) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn seeded() -> impl FnMut(u64) -> u64 {
        let mut state = 1_u64;
        move |bound| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % bound
        }
    }

    fn read(line: &str) -> Vec<Edge> {
        let edge = |word: &str| match *word.as_bytes() {
            [a @ b'0'..=b'8', b @ b'0'..=b'8'] if a != b => (a - b'0', b - b'0'),
            _ => panic!("{word:?} in {line:?} is not an edge"),
        };
        line.strip_suffix('\n').expect("an input ends in a newline").split(' ').map(edge).collect()
    }

    fn segments(edges: &[Edge]) -> BTreeSet<Edge> {
        let halves = |&(a, b): &Edge| {
            middle((a, b)).map_or(vec![(a, b)], |middle| vec![(a, middle), (middle, b)])
        };
        edges.iter().flat_map(halves).map(|(a, b)| (a.min(b), a.max(b))).collect()
    }

    #[test]
    fn the_smallest_picks_give_a_plain_stroke() {
        assert_eq!(input(&mut |_| 0), "01 12 23\n");
    }

    #[test]
    fn inputs_are_legal_and_some_are_dense() {
        let mut pick = seeded();
        let mut lines: Vec<String> = (0..20_000).map(|_| input(&mut pick)).collect();
        lines.push(input(&mut |bound| bound - 1));
        let pictures: Vec<_> = lines.iter().map(|line| segments(&read(line))).collect();
        for picture in &pictures {
            let nodes: BTreeSet<u8> = picture.iter().flat_map(|&(a, b)| [a, b]).collect();
            assert!(nodes.len() >= FEWEST_NODES, "{picture:?}");
        }
        assert!(pictures.iter().any(|picture| picture.len() >= 26));
    }

    #[test]
    fn spelling_keeps_the_picture() {
        let mut pick = seeded();
        for _ in 0..20_000 {
            let edges = spoiled_stroke(&mut pick);
            assert_eq!(segments(&read(&spell(&edges, &mut pick))), segments(&edges));
        }
    }
}
