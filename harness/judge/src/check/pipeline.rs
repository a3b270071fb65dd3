//! An answer's whole way, from its source to its rank.

use anyhow::Result;

use super::answer::BuiltAnswer;
use super::counterexamples::Counterexamples;
use super::disputes::dispute;
use super::generated::Generated;
use super::oracle::Oracle;
use super::plan::{Depth, Plan};
use super::settle::settle;
use super::stored::Stored;
use super::unbatched;
use super::validate::{reject_near_misses, validate};
use crate::inputs::{Generator, InputStream};
use crate::pool;
use crate::process::{Guards, lowered_limits};
use crate::report::{PuzzleReport, Report, SolutionReport};
use crate::tools::Tools;
use crate::visible::visible;
use crate::workspace::{Puzzle, Selected, Selection, Solution};

/// Checks and ranks `solutions`, which need not be the puzzle's own, or saved at all.
pub fn check_puzzle(
    tools: &Tools,
    puzzle: &Puzzle,
    solutions: &[Solution],
    plan: Plan,
) -> Result<PuzzleReport> {
    let tools = &tools.about(&puzzle.name);
    let oracle = Oracle::new(tools, puzzle, plan)?;
    let near_misses =
        if plan.tries_near_misses(puzzle) { &puzzle.known_wrong.programs[..] } else { &[] };
    let all = Vec::from_iter(solutions.iter().chain(near_misses));
    let settled = tools.each("building", &all, |solution| settle(tools, &oracle, solution, plan));
    let settled = settled.into_iter().collect::<Result<Vec<_>>>()?;
    let answers: Vec<_> =
        settled.iter().map(|it| BuiltAnswer::new(tools, puzzle, it, plan)).collect();

    let generators = match plan.depth {
        Depth::Stored => Vec::new(),
        _ => Generator::all(tools, puzzle, plan.shard(), plan.seed),
    };
    let run_stored = || {
        let stored = Stored::new(tools, &oracle, &answers);
        stored.build();
        anyhow::Ok((validate(tools, &oracle)?, stored.run()?))
    };
    // Listing a domain takes one core, and so does much of the rest.
    let open_streams = || generators.iter().map(|it| InputStream::open(it, oracle.key())).collect();
    let (stored, streams): (_, Result<Vec<_>>) = pool::join(tools.jobs, run_stored, open_streams);
    let (mut known_wrong, mut reports) = stored?;
    if plan.depth != Depth::Stored {
        let remembered = Counterexamples::read(tools, &oracle, &answers[..solutions.len()], plan);
        remembered.try_first(&mut reports)?;
        let mut budgets = vec![plan.budget(puzzle); answers.len()];
        for stream in streams? {
            let generated = Generated::new(tools, &oracle, stream, &answers, &reports, plan);
            let reached = generated.run(&mut budgets)?;
            let shrunk = generated.shrink(&reached)?;
            generated.record(shrunk, &mut reports);
        }
        remembered.settle(&mut reports)?;
        dispute(tools, &oracle, &answers, &mut reports, plan)?;
    }
    known_wrong.extend(reject_near_misses(reports.split_off(solutions.len()))?);

    let mut report = PuzzleReport {
        name: puzzle.name.clone(),
        domain: puzzle.config.domain.clone(),
        measure: puzzle.config.score,
        record: puzzle.config.record.of(puzzle.config.score),
        category: puzzle.config.category.clone(),
        hole: puzzle.config.hole,
        flags: puzzle.config.flags(plan.site),
        has_own_flags: plan.has_own_flags(puzzle),
        solutions: reports,
        known_wrong: if plan.known_wrong { known_wrong } else { Vec::new() },
    };
    report.rank();
    Ok(report)
}

pub fn check_one(
    tools: &Tools,
    puzzle: &Puzzle,
    solution: &Solution,
    plan: Plan,
) -> Result<SolutionReport> {
    Ok(check_puzzle(tools, puzzle, std::slice::from_ref(solution), plan)?.solutions.remove(0))
}

/// Checks all that is sound, and gathers the problems of the rest.
pub fn check(tools: &Tools, selection: &Selection, plan: Plan) -> Result<Report> {
    let (mut puzzles, mut problems) = (Vec::new(), selection.problems.clone());
    for Selected { puzzle, solutions, whole, sound } in &selection.puzzles {
        if *sound {
            let plan = Plan { known_wrong: *whole, ..plan };
            puzzles.extend(problems.keep(check_puzzle(tools, puzzle, solutions, plan)));
        } else {
            problems.keep(Oracle::new(tools, puzzle, plan).and_then(|it| validate(tools, &it)));
        }
        tools.cancel.check()?;
    }
    let gaps = Guards::available().gaps().map(String::from);
    let has_failure = puzzles.iter().flat_map(|it| &it.solutions).any(|it| !it.passed());
    let lowered = lowered_limits().into_iter().filter(|_| has_failure).map(|(option, _)| {
        format!("`ulimit {option}` holds for answers too, and may be what failed one")
    });
    let skipped = selection.puzzles.iter().flat_map(|it| &it.puzzle.notes).map(visible);
    let known = gaps.into_iter().chain(lowered).chain(skipped);
    let notes = known.chain(unbatched::explain(tools, &mut puzzles)?).collect();
    let compiler = tools.builder.toolchain.name().into();
    let mut report =
        Report { format: Report::FORMAT, site: "", compiler, puzzles, notes, problems };
    report.site = plan.site.unwrap_or_else(|| report.shared(|it| it.flags.site)).name();
    Ok(report)
}
