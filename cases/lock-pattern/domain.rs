//! Every drawable picture once, fewest segments first.
//!
//! Each picture gets one spelling, which depends on nothing but the picture: the order of its edges, their
//! orientations and the choice between a long edge and its halves are all shuffled.

/// A set of segments, the edges that pass over no node. Bit `9 * low + high` joins `low` to `high`.
type Picture = u128;

const FEWEST_NODES: u32 = 4;

/// The edges that pass over a node, which is always the mean of their ends.
const LONG_EDGES: [(u8, u8); 8] = [(0, 2), (3, 5), (6, 8), (0, 6), (1, 7), (2, 8), (0, 8), (2, 6)];

pub fn inputs() -> impl Iterator<Item = String> {
    let mut pictures = picture_of_each_stroke();
    pictures.sort_unstable();
    pictures.dedup();
    pictures.sort_by_key(|picture| picture.count_ones());
    pictures.into_iter().map(spell)
}

fn picture_of_each_stroke() -> Vec<Picture> {
    let mut pictures = Vec::new();
    for start in 0..9 {
        extend(start, 1 << start, 0, &mut pictures);
    }
    pictures
}

/// Records the picture of a stroke that has reached `last`, and of every longer stroke that starts with it.
fn extend(last: u8, visited: u16, drawn: Picture, pictures: &mut Vec<Picture>) {
    if visited.count_ones() >= FEWEST_NODES {
        pictures.push(drawn);
    }
    for next in (0..9).filter(|next| visited & 1 << next == 0) {
        let added = match middle(last, next) {
            None => segment(last, next),
            Some(middle) if visited & 1 << middle != 0 => {
                segment(last, middle) | segment(middle, next)
            }
            Some(_) => continue,
        };
        extend(next, visited | 1 << next, drawn | added, pictures);
    }
}

fn middle(a: u8, b: u8) -> Option<u8> {
    LONG_EDGES.contains(&(a.min(b), a.max(b))).then_some((a + b) / 2)
}

fn segment(a: u8, b: u8) -> Picture {
    1 << (9 * a.min(b) + a.max(b))
}

fn spell(picture: Picture) -> String {
    let mut dice = Dice(picture as u64 ^ (picture >> 64) as u64);
    let mut edges = choose_edges(picture, &mut dice);
    let mut line = String::with_capacity(3 * edges.len());
    while !edges.is_empty() {
        let (a, b) = edges.swap_remove(dice.roll(edges.len()));
        let ends = if dice.roll(2) == 0 { [a, b] } else { [b, a] };
        line.extend(ends.map(|node| char::from(b'0' + node)));
        line.push(if edges.is_empty() { '\n' } else { ' ' });
    }
    line
}

/// The picture's segments, with about half of the pairs that form a long edge written as that edge.
fn choose_edges(mut picture: Picture, dice: &mut Dice) -> Vec<(u8, u8)> {
    let mut edges = Vec::with_capacity(picture.count_ones() as usize);
    for (a, b) in LONG_EDGES {
        let halves = segment(a, (a + b) / 2) | segment((a + b) / 2, b);
        if picture & halves == halves && dice.roll(2) == 0 {
            picture &= !halves;
            edges.push((a, b));
        }
    }
    while picture != 0 {
        let bit = picture.trailing_zeros() as u8;
        edges.push((bit / 9, bit % 9));
        picture &= picture - 1;
    }
    edges
}

/// A small repeatable source of choices: a linear congruential generator, read from its well-mixed top bits.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * sides as u64) >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    fn read(line: &str) -> Picture {
        let edges = line
            .split_whitespace()
            .map(|edge| (edge.as_bytes()[0] - b'0', edge.as_bytes()[1] - b'0'));
        edges.fold(0, |picture, (a, b)| {
            picture
                | middle(a, b)
                    .map_or(segment(a, b), |middle| segment(a, middle) | segment(middle, b))
        })
    }

    #[test]
    fn every_drawable_picture_has_one_to_four_strokes() {
        let mut pictures = picture_of_each_stroke();
        assert_eq!(pictures.len(), 389_112);
        pictures.sort_unstable();
        let mut with_strokes = [0; 5];
        for same in pictures.chunk_by(|a, b| a == b) {
            with_strokes[same.len()] += 1;
        }
        assert_eq!(with_strokes, [0, 195_512, 78_004, 10_792, 1_304]);
    }

    #[test]
    fn the_inputs_spell_each_picture_once_simplest_first() {
        let spelled: Vec<Picture> = inputs().map(|line| read(&line)).collect();
        assert_eq!(spelled.len(), 285_612);
        assert!(spelled.is_sorted_by_key(|picture| picture.count_ones()));
        assert!(
            HashSet::<Picture>::from_iter(spelled) == HashSet::from_iter(picture_of_each_stroke())
        );
    }

    #[test]
    fn every_edge_comes_first_and_last_in_both_orientations() {
        let (mut first, mut last) = (HashSet::new(), HashSet::new());
        for line in inputs() {
            let line = line.strip_suffix('\n').expect("an input ends in a newline");
            first.insert(line[..2].to_owned());
            last.insert(line[line.len() - 2..].to_owned());
        }
        assert_eq!((first.len(), last.len()), (72, 72));
    }
}
