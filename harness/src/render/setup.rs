//! What `init` and `new` did, and what to do next.

use golf_judge::terminal::{Align, Cell, DIM, GOOD, RerunHint, Table, WARN, paint};
use golf_judge::visible::visible;

use crate::app::scaffold::{Fate, OfferedFile};

/// A row for each file, then the lines that those left alone still need.
pub fn scaffolded(outcomes: &[OfferedFile], heading: &str) -> String {
    let mut table = Table::new([("", Align::Left), ("file", Align::Left), (heading, Align::Left)]);
    let mut advice = String::new();
    for OfferedFile { path, fate } in outcomes {
        let (done, remark) = match fate {
            Fate::Written(remark) => (Cell::new("wrote").styled(GOOD), *remark),
            Fate::LeftAlone(_) => (Cell::new("left alone").styled(WARN), "it exists already"),
        };
        table.add([done, Cell::new(path), Cell::new(remark)]);
        if let Fate::LeftAlone(Some(lines)) = fate {
            advice +=
                &format!("\n{} add these lines to {}:\n", paint(WARN, "note:"), visible(path));
            advice.extend(lines.lines().map(|line| format!("  {line}\n")));
        }
    }
    table.render() + &advice
}

/// Commands to paste, each after the reason to run it.
pub struct NextSteps {
    hint: RerunHint,
    text: String,
}

impl NextSteps {
    pub fn new(hint: RerunHint) -> Self {
        Self { hint, text: String::new() }
    }

    /// A step that runs `golf COMMAND... PUZZLE`.
    pub fn add(&mut self, reason: &str, command: &[&str], puzzle: Option<&str>) {
        let line = self.hint.golf(command, puzzle, &[]);
        self.text += &format!("{}\n  {line}\n", paint(DIM, visible(reason)));
    }

    pub fn render(&self) -> String {
        format!("\n{}", self.text)
    }
}
