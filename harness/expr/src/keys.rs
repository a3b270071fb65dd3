//! Strings as keys: a short hash that sends each to its place in a table.

use super::lookups::byte_text;
use super::{IntType, classify};

/// How many sizes below the largest that could win are tried with each hash.
const SIZES: usize = 24;

/// Strings, and what each must give.
pub struct KeyedTable {
    pub variable: String,
    pub keys: Vec<String>,
    pub entries: Entries,
    /// Whether a byte string may hold control characters as they are.
    pub control_bytes: bool,
}

/// One for each key.
pub enum Entries {
    /// Any places will do, below `size` if that is given. Keys with equal labels may share one.
    Places { labels: Vec<String>, size: Option<usize> },
    /// Without a type, it is left to the compiler.
    Integers(Vec<i128>, Option<IntType>),
    /// Rust expressions.
    Code(Vec<String>),
}

impl Entries {
    pub fn of(code: Vec<String>, int_type: Option<IntType>) -> Self {
        match code.iter().map(|it| it.parse().ok()).collect() {
            Some(integers) => Self::Integers(integers, int_type),
            None => Self::Code(code),
        }
    }

    fn texts(&self) -> Vec<String> {
        match self {
            Self::Places { labels: texts, .. } | Self::Code(texts) => texts.clone(),
            Self::Integers(values, _) => values.iter().map(i128::to_string).collect(),
        }
    }
}

/// A `usize` made from a string.
#[derive(Clone, Copy)]
enum Hash {
    Length,
    Byte { at: usize, modulus: Option<u32> },
    Fold { factor: u32, modulus: u32 },
}

impl Hash {
    /// The shortest first.
    fn all(shortest_key: usize) -> impl Iterator<Item = Self> {
        let moduli = [None].into_iter().chain((2..128).map(Some));
        let bytes = moduli.flat_map(move |modulus| {
            (0..shortest_key.min(10)).map(move |at| Self::Byte { at, modulus })
        });
        let folds = (3..10_000).flat_map(|modulus| {
            (2..modulus.min(1000)).map(move |factor| Self::Fold { factor, modulus })
        });
        [Self::Length].into_iter().chain(bytes).chain(folds)
    }

    fn of(self, key: &str) -> u32 {
        match self {
            Self::Length => key.len() as u32,
            Self::Byte { at, modulus } => u32::from(key.as_bytes()[at]) % modulus.unwrap_or(256),
            Self::Fold { factor, modulus } => {
                key.bytes().fold(0, |hash, byte| hash * factor % modulus + u32::from(byte))
            }
        }
    }

    fn text(self, key: &str) -> String {
        match self {
            Self::Length => format!("{key}.len()"),
            Self::Byte { at, modulus: None } => format!("{key}.as_bytes()[{at}]as usize"),
            Self::Byte { at, modulus: Some(modulus) } => {
                format!("{key}.as_bytes()[{at}]as usize%{modulus}")
            }
            Self::Fold { factor, modulus } => {
                format!("{key}.bytes().fold(0,|h,b|h*{factor}%{modulus}+b as usize)")
            }
        }
    }
}

impl KeyedTable {
    /// The shortest look-up found before `stop`, which is told the steps so far, says to end.
    pub fn search(&self, stop: &dyn Fn(u64) -> bool) -> Option<String> {
        let texts = self.entries.texts();
        let (classes, distinct) = classify(texts.iter());
        let cell_bytes = self.width().unwrap_or(1);
        let sizes = match self.entries {
            Entries::Places { size: Some(size), .. } => size..=size,
            _ => distinct.len()..=self.keys.len() * (self.keys.len() + 16) / 8,
        };
        let key_bytes: usize = self.keys.iter().map(String::len).sum();
        let (mut best, mut least_cost, mut steps) = (None::<String>, usize::MAX, 0);
        let (mut hashes, mut table) = (Vec::new(), Table::default());
        for hash in Hash::all(self.keys.iter().map(String::len).min()?) {
            let text = hash.text(&self.variable);
            let largest =
                (least_cost.saturating_sub(text.len() + 1) / cell_bytes).min(*sizes.end());
            if stop(steps) || largest < *sizes.start() && matches!(hash, Hash::Fold { .. }) {
                break;
            }
            hashes.clear();
            hashes.extend(self.keys.iter().map(|key| hash.of(key)));
            steps += (key_bytes + SIZES * 16) as u64;
            for size in (*sizes.start()..=largest).rev().take(SIZES) {
                if table.fill(size, &hashes, &classes) {
                    least_cost = least_cost.min(text.len() + size * cell_bytes);
                    let lookup = self.lookup(&format!("{text}%{size}"), &table.rows, &texts);
                    let is_better = matches!(self.entries, Entries::Places { .. })
                        || best.as_ref().is_none_or(|it| lookup.len() < it.len());
                    best = is_better.then_some(lookup).or(best);
                }
            }
        }
        best
    }

    /// What stands between the quotes of each entry, if all are strings.
    fn strings(&self) -> Option<Vec<&str>> {
        let Entries::Code(code) = &self.entries else { return None };
        code.iter().map(|it| it.strip_prefix('"')?.strip_suffix('"')).collect()
    }

    /// The length of every entry, if they are strings that can be cut from one.
    fn width(&self) -> Option<usize> {
        let strings = self.strings()?;
        let width = strings.first()?.len();
        strings
            .iter()
            .all(|it| width > 0 && it.len() == width && !it.contains('\\'))
            .then_some(width)
    }

    /// The shortest way to find the entry of the row at `index`.
    fn lookup(&self, index: &str, rows: &[Option<usize>], texts: &[String]) -> String {
        let rows = &rows[..rows.iter().rposition(Option::is_some).map_or(0, |last| last + 1)];
        let cells = |text: &dyn Fn(usize) -> String, filler: &str| {
            Vec::from_iter(rows.iter().map(|row| row.map_or_else(|| filler.into(), text)))
        };
        let filler = texts.iter().min_by_key(|it| it.len()).map_or("", String::as_str);
        let mut ways =
            vec![format!("[{}][{index}]", cells(&|row| texts[row].clone(), filler).join(","))];
        match (&self.entries, self.strings()) {
            (Entries::Places { .. }, _) => return index.into(),
            (Entries::Integers(values, int_type), _) => {
                let cast = |from| match int_type {
                    Some(to) if *to == from => String::new(),
                    Some(to) => format!("as {to}"),
                    None => "as _".into(),
                };
                if rows
                    .iter()
                    .zip(0..)
                    .all(|(row, place)| row.is_none_or(|row| values[row] == place))
                {
                    let cast = cast(IntType::USIZE);
                    ways.push(if cast.is_empty() {
                        index.into()
                    } else {
                        format!("({index}){cast}")
                    });
                }
                if values.iter().all(|value| (0..128).contains(value)) {
                    let bytes = cells(&|row| byte_text(values[row] as u8, self.control_bytes), "0")
                        .concat();
                    ways.push(format!("b\"{bytes}\"[{index}]{}", cast(IntType::U8)));
                }
            }
            (_, Some(strings)) => {
                let string = &|row: usize| strings[row].to_owned();
                if let Some(width) = self.width() {
                    ways.push(format!(
                        "&\"{}\"[{index}*{width}..][..{width}]",
                        cells(string, &" ".repeat(width)).concat()
                    ));
                }
                let mark = " |~".chars().find(|mark| strings.iter().all(|it| !it.contains(*mark)));
                ways.extend(mark.map(|mark| {
                    format!(
                        "\"{}\".split('{mark}').nth({index}).unwrap()",
                        cells(string, "").join(&mark.to_string())
                    )
                }));
            }
            _ => {}
        }
        ways.into_iter().min_by_key(String::len).unwrap_or_default()
    }
}

/// The row at each place. Most tables fail early, so only the places that were used are emptied.
#[derive(Default)]
struct Table {
    rows: Vec<Option<usize>>,
    used: Vec<usize>,
}

impl Table {
    /// Says whether rows of different classes get different places.
    fn fill(&mut self, size: usize, hashes: &[u32], classes: &[usize]) -> bool {
        self.used.drain(..).for_each(|place| self.rows[place] = None);
        self.rows.resize(size.max(self.rows.len()), None);
        hashes.iter().enumerate().all(|(row, hash)| {
            let place = *hash as usize % size;
            self.used.push(place);
            classes[*self.rows[place].get_or_insert(row)] == classes[row]
        })
    }
}
