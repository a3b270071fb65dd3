//! Columns that line up in a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{DIM, paint};
use crate::visible::visible;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

#[derive(Default)]
pub struct Cell {
    text: String,
    style: Style,
}

pub struct Table {
    aligns: Vec<Align>,
    rows: Vec<Vec<Cell>>,
}

impl Cell {
    pub fn new(text: impl ToString) -> Self {
        Self { text: visible(text.to_string()), style: Style::new() }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let (headings, aligns) =
            columns.into_iter().map(|(name, align)| (Cell::new(name).styled(DIM), align)).unzip();
        Self { aligns, rows: vec![headings] }
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn render(&self) -> String {
        let width = |column| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell: &Cell| cell.text.width())
                .max()
        };
        let widths: Vec<usize> = (0..self.aligns.len()).filter_map(width).collect();
        let line = |row: &Vec<Cell>| {
            let mut line = String::new();
            for ((cell, width), align) in row.iter().zip(&widths).zip(&self.aligns) {
                let padding = " ".repeat(width - cell.text.width());
                let text = if cell.text.is_empty() {
                    String::new()
                } else {
                    paint(cell.style, &cell.text)
                };
                line += &match align {
                    Align::Left => format!("  {text}{padding}"),
                    Align::Right => format!("  {padding}{text}"),
                };
            }
            line.trim_end().to_owned() + "\n"
        };
        self.rows.iter().map(line).collect()
    }
}
