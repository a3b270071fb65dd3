//! What `golf run` says about one run.

use golf_judge::check::{Expected, Tried};
use golf_judge::terminal::{Align, BAD, Cell, GOOD, Table, diff, paint, section, two_outputs};
use golf_judge::verdict::{Verdict, tidy_stderr};
use golf_judge::visible::{first_lines, visible};

const MOST_LINES: usize = 40;

/// With `beside`, the output is shown next to the expected one; without, it is left out.
pub fn one_run(Tried { run, output, expected, failure }: &Tried, beside: bool) -> String {
    let mut text = match expected {
        Expected::Output(expected) if beside => side_by_side(output, expected),
        Expected::Output(expected) => section("expect", first_lines(expected, MOST_LINES)),
        _ => String::new(),
    };
    text.extend(failure.as_ref().map(diff));
    // The message ends in stderr, which follows whole.
    let stderr = tidy_stderr(&run.stderr);
    if let Some(failure) = failure.as_ref().filter(|it| it.verdict == Verdict::WrongAnswer) {
        let cause = failure.message.strip_suffix(&stderr).unwrap_or(&failure.message);
        text += &(section("cause", first_lines(cause, 2)) + &two_outputs(failure));
    }
    text += &section("stderr", first_lines(stderr, MOST_LINES));
    let verdict = match (failure, expected) {
        (_, Expected::Illegal(_)) => "not judged".into(),
        (Some(failure), _) => paint(BAD, format!("✗ {}", failure.verdict.name())),
        (None, Expected::Unknown) => {
            "not judged, as no case or reference says what is right".into()
        }
        (None, Expected::Output(_)) => paint(GOOD, "✓ pass"),
    };
    text + &format!(
        "{verdict}: it {} after {:.1} ms\n",
        run.end,
        run.cost.elapsed.as_secs_f64() * 1e3
    )
}

/// All that it printed.
pub fn output(tried: &Tried) -> String {
    let lines = tried.output.split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| visible(line.strip_suffix(b"\n").unwrap_or(line)) + "\n").collect()
}

fn side_by_side(output: &[u8], expected: &[u8]) -> String {
    let mut table = Table::new([("output", Align::Left), ("expected", Align::Left)]);
    let columns = [output, expected].map(|text| first_lines(text, MOST_LINES));
    for row in 0..columns[0].len().max(columns[1].len()) {
        table.add(columns.iter().map(|lines| lines.get(row).map_or_else(Cell::default, Cell::new)));
    }
    table.render()
}
