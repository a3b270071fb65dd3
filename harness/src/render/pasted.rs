//! How a paste was read, so that a surprise comes now and not as a failing answer.

use golf_judge::terminal::{Align, Cell, Table, note};
use golf_judge::value::{Kind, SideShape, lone_string};
use golf_judge::visible::{around, counted};
use golf_judge::workspace::PastedFile;

const MOST_ROWS: usize = 40;
const WIDTH: usize = 48;

pub fn pasted(file: &PastedFile) -> String {
    let (paste, shape) = (&file.paste, file.shape());
    let headings = [("input", &shape.input), ("output", &shape.output)]
        .map(|(name, side)| format!("{name}: {}", side.kind));
    let mut table = Table::new([
        ("line", Align::Right),
        (&headings[0], Align::Left),
        (&headings[1], Align::Left),
    ]);
    let cell = |text: &str, side: &SideShape| {
        let value =
            lone_string(text).map_or_else(|| side.value(text).to_string(), |it| format!("{it:?}"));
        Cell::new(around(value.as_bytes(), 0, WIDTH))
    };
    for case in paste.cases.iter().take(MOST_ROWS) {
        table.add([
            Cell::new(case.line),
            cell(&case.input, &shape.input),
            cell(&case.output, &shape.output),
        ]);
    }
    let count = counted(paste.cases.len() as u64, "case");
    let mut text = format!("read {count} from {}\n{}", paste.layout, table.render());
    if let Some(more @ 1..) = paste.cases.len().checked_sub(MOST_ROWS) {
        text += &format!("  … and {more} more\n");
    }
    for (lines, what) in [
        (&paste.titles, "taken for a title or a remark"),
        (&paste.left_open, "any output will do, so it is not run"),
        (&paste.asides, "words in brackets are taken for a remark, or for something empty"),
    ] {
        let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
        text.extend(
            (!lines.is_empty()).then(|| note(format!("line {}: {what}", lines.join(", ")))),
        );
    }
    if has_decimals(&shape.output.kind) {
        text += &note(
            "decimals must match to the last digit, unless `~` marks them or puzzle.toml sets `tolerance`",
        );
    }
    text + "\n"
}

fn has_decimals(kind: &Kind) -> bool {
    match kind {
        Kind::List(item) => has_decimals(item),
        Kind::Tuple(parts) => parts.iter().any(has_decimals),
        _ => *kind == Kind::Decimal,
    }
}
