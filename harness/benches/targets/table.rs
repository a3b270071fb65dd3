//! The results, printed as Markdown rows as they come.

use std::process::ExitCode;

use golf_judge::visible::thousands;

use crate::earnings::Earnings;

pub struct Table {
    missed: usize,
    pub earnings: Earnings,
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

impl Table {
    pub fn start() -> Self {
        println!("| what | measured | target | |\n|---|--:|--:|---|");
        Self { missed: 0, earnings: Earnings::default() }
    }

    /// A figure with no target of its own.
    pub fn figure(&mut self, what: &str, value: f64, unit: &str) {
        println!("| {what} | {} {unit} | | |", number(value));
    }

    pub fn target(&mut self, what: &str, value: f64, unit: &str, goal: Goal) {
        let (is_met, sign, bound) = match goal {
            Goal::AtLeast(bound) => (value >= bound, '≥', bound),
            Goal::AtMost(bound) => (value <= bound, '≤', bound),
        };
        self.missed += usize::from(!is_met);
        let verdict = if is_met { "met" } else { "**missed**" };
        println!("| {what} | {} {unit} | {sign} {bound} | {verdict} |", number(value));
    }

    /// A target that could not be measured counts as missed.
    pub fn unmeasured(&mut self, what: &str, why: &str) {
        self.missed += 1;
        println!("| {what} | | | **not measured**: {why} |");
    }

    /// A comparison with a tool that the user need not have.
    pub fn skipped(&mut self, what: &str, why: &str) {
        println!("| {what} | | | skipped: {why} |");
    }

    pub fn finish(self) -> ExitCode {
        println!("\n{} missed", self.missed);
        u8::from(self.missed > 0).into()
    }
}

fn number(value: f64) -> String {
    match value.abs() {
        100.0.. if value > 0.0 => thousands(value.round() as u64),
        size if size >= 10.0 && value.fract() != 0.0 => format!("{value:.1}"),
        _ if value.fract() == 0.0 => value.to_string(),
        _ => format!("{value:.2}"),
    }
}
