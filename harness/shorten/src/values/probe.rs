//! Runs a copy of the program that prints what goes into each computation and what comes out.

use std::collections::BTreeMap;

use anyhow::Result;
use golf_expr::ValueType;

use super::sites::{Computation, ComputationShape};
use crate::parsed::ParsedSource;
use crate::verifier::{Coverage, Verifier};

/// Prints each new row once. It reads values through their types' names, and not through a trait,
/// so that it compiles with any type and leaves inference alone. It runs unoptimised.
const RECORDER: &str = r#"
mod golf_probe {
    pub type Cell = (&'static str, u128);
    static mut SEEN: [u64; 1 << 16] = [0; 1 << 16];
    static mut ROWS: [u32; 256] = [0; 256];
    static mut WORK: u32 = 0;
    pub fn cell<T: ?Sized>(value: &T) -> Cell { read(::std::any::type_name::<T>(), value as *const T as *const u8) }
    pub fn note<T>(site: usize, cells: &[Cell], value: T) -> T { row(site, cells, cell(&value)); value }
    fn read(name: &'static str, at: *const u8) -> Cell {
        unsafe { (name, match name.as_bytes() {
            b"u8" | b"i8" | b"bool" => *at as u128,
            b"u16" | b"i16" => *(at as *const u16) as u128,
            b"u32" | b"i32" | b"char" => *(at as *const u32) as u128,
            b"u64" | b"i64" => *(at as *const u64) as u128,
            b"usize" | b"isize" => *(at as *const usize) as u128,
            b"u128" | b"i128" => *(at as *const u128),
            [b'&', b'm', b'u', b't', b' ', ..] => return read(&name[5..], *(at as *const *const u8)),
            [b'&', ..] => return read(&name[1..], *(at as *const *const u8)),
            _ => return ("other", 0),
        }) }
    }
    fn row(site: usize, cells: &[Cell], result: Cell) {
        unsafe {
            WORK += 1;
            if WORK > 250000 { ::std::println!("\n@probe cut"); ::std::process::exit(0) }
            if ROWS[site] > MOST_ROWS || result.0.len() == 5 && result.0 == "other" { return }
            let (mut hash, mut at) = (site as u64 + 1, 0);
            while at <= cells.len() {
                let value = if at < cells.len() { cells[at].1 } else { result.1 };
                hash = (hash as u128 * 0x9e3779b97f4a7c15 >> 24) as u64 ^ value as u64 ^ (value >> 64) as u64;
                at += 1;
            }
            hash = (hash as u128 * 0x9e3779b97f4a7c15 >> 24) as u64 | 1 << 63;
            at = hash as usize & 65535;
            while SEEN[at] != 0 { if SEEN[at] == hash { return } at = at + 1 & 65535 }
            SEEN[at] = hash;
            ROWS[site] += 1;
            WORK += 8;
            let mut line = ::std::format!("\n@probe {site}");
            for (name, value) in cells.iter().chain([&result]) { line += &::std::format!(" {name}={value}") }
            ::std::println!("{line}");
        }
    }
}"#;
const MARK: &str = "@probe ";
/// A computation with more rows than this is recorded only in part.
const MOST_ROWS: usize = 1200;

/// What one computation was seen to do.
#[derive(Default)]
pub struct Recording {
    /// Of each column, then of the result. `None` is a type that the search does not know.
    pub types: Vec<Option<ValueType>>,
    pub rows: Vec<Vec<i128>>,
    /// Whether the runs are all that there can be.
    pub is_closed: bool,
    /// Whether no other row is likely to occur, so that a table made for these is right.
    pub is_complete: bool,
}

/// A recording for each of `sites`. Those that keep the program from compiling get empty ones.
pub fn record(
    program: &ParsedSource,
    sites: &[&Computation],
    verifier: &mut dyn Verifier,
) -> Result<Vec<Recording>> {
    if sites.is_empty() {
        return Ok(Vec::new());
    }
    let mut recordings = run(program, &[sites], verifier)?;
    if sites.len() > 1
        && recordings.iter().all(|recording| recording.rows.is_empty())
        && !verifier.is_late()
    {
        let groups: Vec<_> = sites.chunks(sites.len().div_ceil(6)).collect();
        recordings = run(program, &groups, verifier)?;
    }
    Ok(recordings)
}

fn run(
    program: &ParsedSource,
    groups: &[&[&Computation]],
    verifier: &mut dyn Verifier,
) -> Result<Vec<Recording>> {
    let sources: Vec<_> =
        groups.iter().map(|group| program.typed(&instrumented(program, group))).collect();
    let outputs = verifier.outputs(&sources)?;
    let is_closed = program.is_closed() || verifier.coverage() == Coverage::Whole;
    let read = groups
        .iter()
        .zip(outputs)
        .flat_map(|(group, output)| read(&output, group.len(), is_closed));
    Ok(read.collect())
}

pub fn instrumented(program: &ParsedSource, sites: &[&Computation]) -> String {
    // At one place, what ends there comes first, inner before outer; then outer before inner.
    let mut insertions = Vec::new();
    for (id, site) in sites.iter().enumerate() {
        let cells: String = site
            .columns
            .iter()
            .map(|column| format!("golf_probe::cell(&({})),", column.text))
            .collect();
        let (before, after) = match &site.shape {
            ComputationShape::Statements { place, .. } => (
                format!(" let golf_cells{id}=[{cells}];"),
                format!(";golf_probe::note({id},&golf_cells{id},&({}));", place.text),
            ),
            ComputationShape::Value { is_body: true, .. } => {
                (format!("{{golf_probe::note({id},&[{cells}],"), ")}".into())
            }
            _ => (format!(" golf_probe::note({id},&[{cells}],"), ")".into()),
        };
        let size = (site.probed.len() as isize, id as isize);
        insertions.push(((site.probed.start, 1, -size.0, -size.1), before));
        insertions.push(((site.probed.end, 0, size.0, size.1), after));
    }
    insertions.sort();
    let (source, mut text, mut done) = (program.source(), String::new(), 0);
    for ((at, ..), inserted) in insertions {
        text.extend([&source[std::mem::replace(&mut done, at)..at], &inserted]);
    }
    text += &source[done..];
    let recorder = RECORDER.replace("MOST_ROWS", &MOST_ROWS.to_string());
    // A function answer ends in its closure, and a program may begin with `#![...]`.
    let ends_in_closure =
        program.nodes().next().is_some_and(|root| root.operands().next().is_some());
    if ends_in_closure { recorder + &text } else { text + &recorder }
}

pub fn read(output: &str, sites: usize, is_closed: bool) -> Vec<Recording> {
    let mut lines = vec![BTreeMap::<&str, usize>::new(); sites];
    let mut is_cut = false;
    for line in output.lines().filter_map(|line| line.strip_prefix(MARK)) {
        match line
            .split_once(' ')
            .and_then(|(site, row)| Some((lines.get_mut(site.parse::<usize>().ok()?)?, row)))
        {
            Some((rows, row)) => *rows.entry(row).or_default() += 1,
            None => is_cut = true,
        }
    }
    let recording = |lines: BTreeMap<&str, usize>| {
        // If every row came up in two runs, a new one is unlikely.
        let is_saturated = is_closed || lines.values().all(|&runs| runs > 1);
        let is_complete = is_saturated && !is_cut && lines.len() <= MOST_ROWS;
        let mut recording = Recording { is_closed, is_complete, ..Recording::default() };
        let step = lines.len().div_ceil(MOST_ROWS).max(1);
        for row in lines.into_keys().step_by(step) {
            let Some((types, values)) =
                row.split(' ').map(cell).collect::<Option<(Vec<_>, Vec<_>)>>()
            else {
                continue;
            };
            if recording.rows.is_empty() {
                recording.types.clone_from(&types);
            }
            // A generic function runs with several types, and a run that is killed ends mid-line.
            recording.rows.extend((types == recording.types).then_some(values));
        }
        recording
    };
    lines.into_iter().map(recording).collect()
}

fn cell(text: &str) -> Option<(Option<ValueType>, i128)> {
    let (name, bits) = text.split_once('=')?;
    let (value_type, bits) = (name.parse::<ValueType>().ok(), bits.parse::<u128>().ok()? as i128);
    Some((value_type, value_type.map_or(0, |known| known.container().wrap(bits))))
}
