//! Scores for the terminal: one table a puzzle, then what changed.

use Align::{Left, Right};
use golf_judge::report::{PuzzleReport, Verdict};
use golf_judge::terminal::{
    Align, BAD, Cell, DIM, GOOD, STRONG, Table, WARN, compiler, failure, note, paint, table, title,
    worth_a_table,
};
use golf_judge::visible::{counted, visible};

use crate::app::scores::{Difference, ScoreChanges, Scores, Trend};
use crate::app::weakening::ChangedPuzzle;

pub fn leaderboard(scores: &Scores) -> String {
    let (puzzles, unanswered) = worth_a_table(&scores.report);
    let puzzles = puzzles.into_iter().map(|puzzle| match scores.other_sites[..] {
        [_, ..] if !puzzle.solutions.is_empty() => sites(scores, puzzle),
        _ => table(puzzle),
    });
    let changes = scores.against.iter().map(changes);
    let notes = unanswered.iter().chain(&scores.report.notes).cloned().chain(remarks(scores));
    let footer = notes.map(note).chain([compiler(&scores.report)]).collect();
    puzzles.chain(changes).chain([footer]).collect::<Vec<String>>().join("\n")
}

/// Why `--strict` fails.
pub fn setbacks(scores: &Scores) -> String {
    let line = |it: &Difference| {
        let text = visible(format!("{}/{} is {}", it.puzzle, it.name, it.described()));
        format!("{} {text}, which --strict forbids\n", paint(BAD, "✗"))
    };
    let mut text: String = scores.setbacks().map(line).collect();
    for ChangedPuzzle { puzzle, failures, .. } in
        scores.changed_puzzles().filter(|it| !it.failures.is_empty())
    {
        text += &(visible(format!("--strict holds answers to {puzzle} as it was:")) + "\n");
        text.extend(failures.iter().map(|answer| failure(puzzle, answer, None)));
    }
    text
}

/// What a reader of the tables should know, in any format.
pub(super) fn remarks(scores: &Scores) -> impl Iterator<Item = String> {
    let is_ours = scores.report.puzzles.iter().all(|it| it.flags.site == Default::default());
    let caveat = (!is_ours || !scores.other_sites.is_empty())
        .then(|| "a site's verdict uses the local compiler with that site's flags".into());
    let failed = scores.report.solutions().filter(|solution| !solution.passed()).count();
    let option = scores.asked.map(|site| format!(" --site {}", site.name())).unwrap_or_default();
    let advice = (failed > 0).then(|| {
        format!("{} failed; `golf check{option}` shows why", counted(failed as u64, "solution"))
    });
    caveat.into_iter().chain(advice)
}

fn sites(scores: &Scores, puzzle: &PuzzleReport) -> String {
    let columns = [("rank", Right), ("name", Left), (puzzle.measure.name(), Right)];
    let mut table = Table::new(columns.into_iter().chain(scores.sites().map(|r| (r.site, Left))));
    let mut form = "stdin";
    // A reference is built with our flags whatever the site, so it shows only if it fails.
    for solution in puzzle.solutions.iter().filter(|s| !(s.reference && s.passed())) {
        if !solution.reference && std::mem::replace(&mut form, &solution.form) != solution.form {
            table.add([Cell::default(), Cell::new(format!("[{form}]")).styled(DIM)]);
        }
        let rank = solution.rank.map_or_else(Cell::default, Cell::new);
        let about = [rank, Cell::new(&solution.name), Cell::new(solution.size(puzzle.measure))];
        let verdicts = scores.verdicts(&puzzle.name, &solution.name).map(verdict);
        table.add(about.into_iter().chain(verdicts));
    }
    format!("{}\n{}", title(puzzle), table.render())
}

fn changes(
    against @ ScoreChanges { reference, commit, changes, puzzles }: &ScoreChanges,
) -> String {
    let mut heading = paint(STRONG, visible(format!("against {reference} ({commit:.7})")));
    heading.extend(puzzles.iter().map(|it| {
        format!("\n  {} {}", paint(WARN, visible(&it.puzzle)), visible(what_changed(it)))
    }));
    if changes.is_empty() {
        return format!("{heading}\n  no score changed\n");
    }
    let [was, now] = [("was", Right), (against.unit(), Right)];
    let mut table = Table::new([("answer", Left), was, now, ("change", Left), ("verdict", Left)]);
    for difference in changes {
        let size = |size: Option<usize>| size.map_or_else(Cell::default, Cell::new);
        let is_gain = matches!(difference.change, Trend::New | Trend::Shorter);
        table.add([
            Cell::new(format!("{}/{}", difference.puzzle, difference.name)),
            size(difference.before),
            size(difference.after),
            Cell::new(difference.described()).styled(if is_gain { GOOD } else { WARN }),
            verdict(difference.verdict),
        ]);
    }
    format!("{heading}\n{}", table.render())
}

/// Continues the puzzle's name.
pub(super) fn what_changed(ChangedPuzzle { parts, failures, .. }: &ChangedPuzzle) -> String {
    let failed = (!failures.is_empty())
        .then(|| format!("; the old puzzle fails {}", counted(failures.len() as u64, "answer")));
    format!("lost or changed its {}{}", parts.join(", "), failed.unwrap_or_default())
}

fn verdict(verdict: Option<Verdict>) -> Cell {
    verdict.map_or_else(Cell::default, |verdict| {
        Cell::new(verdict.name()).styled(if verdict == Verdict::Pass { GOOD } else { BAD })
    })
}
