//! What a post's link runs: the answer, and as much of the stored cases as the site takes.

use anyhow::{Result, ensure};
use golf_judge::build::Driver;
use golf_judge::case::Input;
use golf_judge::visible::counted;
use golf_judge::workspace::{Delivery, Function, Puzzle, Solution, StoredCase};

use super::footer::footer;
use crate::link::{Attempt, MOST_ARGUMENTS};

/// With a `named` case, it runs that alone. `notes` gets what is left out.
pub fn attempt(
    puzzle: &Puzzle,
    solution: &Solution,
    named: Option<&StoredCase>,
    notes: &mut Vec<String>,
) -> Result<Attempt> {
    let Solution { form, source, .. } = solution;
    let bare = Attempt {
        language: Attempt::RUST.into(),
        options: puzzle.config.flags(None).args().into_iter().map(String::from).collect(),
        code: source.text().into(),
        ..Attempt::default()
    };
    let driven = |Driver { mut header, footer }| {
        // `golf add` finds the type of any other function in its `let`.
        if let Some(own) = form.own_signature().filter(|own| own.typing_function().is_some()) {
            header = format!("{}\n{header}", own.line());
        }
        Attempt { header, footer, ..bare.clone() }
    };
    let cases = named.map_or_else(|| Vec::from_iter(&puzzle.cases), |case| vec![case]);
    let (attempt, is_whole) = match &form.function {
        None => with_one_case(bare.clone(), puzzle, solution, cases, notes),
        // A declared form's driver reads a named case from the link's input.
        Some(function @ Function::Declared { .. }) if named.is_some() => with_one_case(
            driven(Driver::showing(function, source.text())),
            puzzle,
            solution,
            cases,
            notes,
        ),
        Some(function) => with_most_cases(cases, notes, |cases| {
            let calls = footer(form, function, &puzzle.config.shape, cases)?;
            Ok(driven(Driver::around(function, source.text(), &calls)))
        })?,
    };
    if !attempt.fits() {
        notes.push(
            "the code alone is too long for Attempt This Online, so the link will not work".into(),
        );
    } else if let Some(case) = named {
        ensure!(
            is_whole,
            "{}: a link cannot hold it, as it is too long or not text; choose another case",
            case.path
        );
    }
    Ok(attempt)
}

/// Leaves out the longest cases until the rest fit, and says whether none had to go.
fn with_most_cases(
    all: Vec<&StoredCase>,
    notes: &mut Vec<String>,
    calling: impl Fn(&[&StoredCase]) -> Result<Attempt>,
) -> Result<(Attempt, bool)> {
    let mut places = Vec::from_iter((0..all.len()).filter(|&at| is_short_text(all[at])));
    places.sort_by_key(|&at| all[at].input.len());
    let mut room = LONGEST_INPUTS;
    places.retain(|&at| {
        room.checked_sub(all[at].input.len() + 20).inspect(|left| room = *left).is_some()
    });
    loop {
        let mut in_order = places.clone();
        in_order.sort();
        let attempt = calling(&Vec::from_iter(in_order.into_iter().map(|at| all[at])))?;
        if attempt.fits() || places.is_empty() {
            let (count, total) = (places.len(), counted(all.len() as u64, "case"));
            notes.extend((count < all.len()).then(|| {
                format!("the link runs {count} of {total}; it has no room for the longest")
            }));
            return Ok((attempt, count == all.len()));
        }
        places.truncate(places.len() * 7 / 8);
    }
}

/// Takes the shortest case that prints something, from the puzzle's examples if it has any.
fn with_one_case(
    bare: Attempt,
    puzzle: &Puzzle,
    Solution { form, .. }: &Solution,
    mut cases: Vec<&StoredCase>,
    notes: &mut Vec<String>,
) -> (Attempt, bool) {
    cases.retain(|case| is_short_text(case) || puzzle.config.hole);
    cases.sort_by_key(|case| {
        let is_example = ["example", "sample"].iter().any(|word| case.name.contains(word));
        (case.output.is_empty(), !is_example, case.as_case().input.size() + case.output.len())
    });
    for case in cases {
        let spelled = form.spelled_input(&case.input);
        let (input, mut attempt) =
            (Input { text: &spelled, args: case.args.as_deref() }, bare.clone());
        if form.delivery == Delivery::Stdin || input.args.is_some() {
            attempt.input = String::from_utf8_lossy(input.text).into();
        }
        if form.delivery == Delivery::Args {
            attempt.arguments =
                input.arguments().map(|it| String::from_utf8_lossy(it).into()).collect();
        }
        // A hole answers each argument by itself, so its first few will do.
        let all = attempt.arguments.len();
        while puzzle.config.hole && !attempt.fits() && attempt.arguments.len() > 1 {
            attempt.arguments.truncate((attempt.arguments.len() / 2).min(MOST_ARGUMENTS / 2));
        }
        if attempt.fits() {
            let count = attempt.arguments.len();
            notes.extend(
                (count < all).then(|| {
                    format!("the link has the first {count} of the case's {all} arguments")
                }),
            );
            return (attempt, true);
        }
    }
    notes.push("the link has no input, as no stored case is short text; add one that is".into());
    (bare, false)
}

/// Longer inputs would not fit, however well they compress.
const LONGEST_INPUTS: usize = 60 << 10;

pub fn is_short_text(case: &StoredCase) -> bool {
    case.as_case().input.size() <= LONGEST_INPUTS && str::from_utf8(&case.input).is_ok()
}
