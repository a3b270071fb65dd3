//! Pieces that are an example with a few changes, and pieces that are a step simpler than another.

use super::draw::Mood;
use super::pattern::{Layout, Pattern};
use super::piece::Piece;

/// Of a long row, only so many places are tried for a simpler one.
const MOST_PLACES: usize = 24;

impl Pattern {
    pub fn mutant(&self, mood: &mut Mood) -> Piece {
        let Some(mut piece) = mood.any(&self.seen).cloned() else { return self.draw(mood) };
        for _ in 0..1 + mood.index(3) {
            match mood.one_in(5) {
                true => self.change_throughout(&mut piece, mood),
                false => self.change(&mut piece, mood),
            }
        }
        piece
    }

    /// A change that keeps what is equal equal. It often keeps a rare output, such as a match.
    fn change_throughout(&self, piece: &mut Piece, mood: &mut Mood) {
        let fresh = self.draw(mood);
        let (old, new) =
            (mood.any(&piece.leaves()).map(|&it| it.clone()), mood.any(&fresh.leaves()).copied());
        let (Some(old), Some(new)) = (old, new) else { return };
        let (is_shift, by) = (mood.rng.bool(), mood.rng.i128(-3..=3));
        piece.change_leaves(&mut |leaf| match (leaf, &old, new) {
            (Piece::Number(number), Piece::Number(_), _) if is_shift => *number += by,
            (leaf, Piece::Number(_), Piece::Number(_))
            | (leaf, Piece::Letter(_), Piece::Letter(_))
                if *leaf == old =>
            {
                *leaf = new.clone();
            }
            _ => {}
        });
    }

    fn change(&self, piece: &mut Piece, mood: &mut Mood) {
        match (&self.layout, &mut *piece) {
            _ if !self.vocabulary.is_empty() => *piece = self.draw(mood),
            (_, Piece::Number(number)) if mood.rng.bool() => {
                *number += [-10, -2, -1, 1, 2, 10][mood.index(6)]
            }
            (Layout::Fields(fields), Piece::Row(items)) => {
                let (at, other) = (mood.index(items.len()), mood.index(items.len()));
                if mood.one_in(6) && fields[at].1.is_like(&fields[other].1) {
                    items[at] = items[other].clone();
                }
                fields[at].1.change(&mut items[at], mood);
            }
            (Layout::Items { item, .. }, Piece::Row(items)) if !items.is_empty() => {
                self.change_row(item, items, mood)
            }
            _ => *piece = self.draw(mood),
        }
    }

    fn change_row(&self, item: &Self, items: &mut Vec<Piece>, mood: &mut Mood) {
        let (at, other) = (mood.index(items.len()), mood.index(items.len()));
        match mood.rng.u8(..20) {
            0 | 1 => items.insert(at + mood.index(2), item.draw(mood)),
            2 => items.insert(other, items[at].clone()),
            3 | 4 => drop(items.remove(at)),
            5 => items.swap(at, other),
            6 => items[at] = items[other].clone(),
            7 => items.reverse(),
            8 => items.sort(),
            9 => items.rotate_left(at),
            10 => items.truncate(at + 1),
            11 => {
                let example = mood.any(&self.seen).map_or(&[][..], Piece::items);
                items.splice(at.., example[mood.index(example.len())..].iter().cloned());
            }
            12 => {
                items.truncate(at + 1);
                let mirrored = Vec::from_iter(items.iter().rev().skip(mood.index(2)).cloned());
                items.extend(mirrored);
            }
            13 => {
                items.truncate(at + 1);
                items.extend_from_within(..);
            }
            14 if self.is_text() => {
                let literals = mood.literals;
                items.splice(
                    at..at,
                    mood.any(&literals.words).into_iter().flat_map(Piece::items).cloned(),
                );
            }
            _ => item.change(&mut items[at], mood),
        }
    }

    /// Whether a piece of one can stand in the other.
    fn is_like(&self, other: &Self) -> bool {
        match (&self.layout, &other.layout) {
            (Layout::Number(_), Layout::Number(_)) | (Layout::Letter(_), Layout::Letter(_)) => true,
            (Layout::Items { item: a, .. }, Layout::Items { item: b, .. }) => a.is_like(b),
            _ => false,
        }
    }

    /// Pieces with one part gone or smaller. They may no longer obey the facts.
    pub fn simpler(&self, piece: &Piece) -> Vec<Piece> {
        match (&self.layout, piece) {
            (_, &Piece::Number(number)) => {
                let least = 0.clamp(self.bounds[0], self.bounds[1]);
                let steps = (0..128)
                    .map(|halved| (number - least) / (1 << halved.min(126)))
                    .take_while(|&it| it != 0);
                steps.map(|step| Piece::Number(number - step)).collect()
            }
            (Layout::Letter(letters), _) => {
                letters.iter().take(3).copied().map(Piece::Letter).collect()
            }
            (layout, row) => {
                let (items, mut all) = (row.items(), Vec::new());
                let is_list = matches!(layout, Layout::Items { .. });
                if is_list {
                    let (front, back) = items.split_at(items.len() / 2);
                    all.extend([front, back].map(|half| Piece::Row(half.into())));
                }
                for at in (0..items.len()).take(MOST_PLACES) {
                    let with = |part: Option<Piece>| {
                        Piece::Row([&items[..at], part.as_slice(), &items[at + 1..]].concat())
                    };
                    all.extend(is_list.then(|| with(None)));
                    let parts = self.part(at).map(|part| part.simpler(&items[at]));
                    all.extend(parts.into_iter().flatten().map(|part| with(Some(part))));
                }
                all
            }
        }
    }
}
