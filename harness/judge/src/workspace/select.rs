//! Reads the puzzles and solutions that a command line selects.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::listing::list;
use super::reading::read_puzzle;
use super::selector::pick;
use super::{Puzzle, Solution, Workspace};
use crate::problem::{Problems, suggest};

/// What could be read of the selected puzzles, and all that is wrong with them.
#[derive(Default)]
pub struct Selection {
    pub puzzles: Vec<Selected>,
    pub problems: Problems,
    /// Whether the whole workspace was asked for.
    pub is_everything: bool,
}

pub struct Selected {
    pub puzzle: Puzzle,
    pub solutions: Vec<Solution>,
    /// Whether the puzzle was selected, rather than some of its solutions.
    pub whole: bool,
    /// Whether it was read without a problem.
    pub sound: bool,
}

impl Selection {
    /// Refuses a selection in which there is nothing to judge or to mend.
    pub fn ensure_some(&self) -> Result<()> {
        // Holes are imported by the dozen, long before they have answers.
        let has_work = |it: &Selected| it.puzzle.config.hole || !it.solutions.is_empty();
        ensure!(
            !self.problems.is_empty() || self.puzzles.iter().any(has_work),
            "nothing is selected: there is no solution yet; save one as solutions/PUZZLE/NAME.rs"
        );
        Ok(())
    }
}

impl Workspace {
    /// Reads only the puzzles that `selectors` name; with none, all.
    pub fn select(&self, selectors: &[String]) -> Selection {
        let mut selection =
            Selection { is_everything: selectors.is_empty(), ..Selection::default() };
        let problems = &mut selection.problems;
        // Litter among other puzzles must not stop a check that names its own.
        let mut elsewhere = Problems::default();
        let names = self.puzzle_names(if selectors.is_empty() { problems } else { &mut elsewhere });
        let mut picks = BTreeMap::<String, Vec<Option<String>>>::new();
        if selectors.is_empty() {
            self.find_strays(&names, problems);
            picks.extend(names.iter().map(|name| (name.clone(), vec![None])));
        }
        for selector in selectors {
            if let Some(pick) = problems.keep(pick(self, selector, &names)) {
                picks.entry(pick.puzzle).or_default().push(pick.solution);
            }
        }
        for (name, wanted) in picks {
            let before = problems.len();
            let Some(puzzle) = read_puzzle(self, &name, problems) else { continue };
            let sound = problems.len() == before;
            for name in wanted.iter().flatten().filter(|_| sound) {
                problems.keep(find_solution(&puzzle, name));
            }
            let whole = wanted.contains(&None);
            let mut solutions = puzzle.solutions.clone();
            solutions.retain(|solution| whole || wanted.contains(&Some(solution.name.clone())));
            if whole || !sound || !solutions.is_empty() {
                selection.puzzles.push(Selected { puzzle, solutions, whole, sound });
            }
        }
        selection
    }

    /// The one sound puzzle that `selector` names or lies in.
    pub fn puzzle(&self, selector: &str) -> Result<Puzzle> {
        Ok(self.puzzle_and_name(selector)?.0)
    }

    /// The one solution that `selector` names, and its puzzle.
    pub fn solution(&self, selector: &str) -> Result<(Puzzle, Solution)> {
        let (puzzle, name) = self.puzzle_and_name(selector)?;
        let name = name.with_context(|| {
            let names = puzzle.solutions.iter().map(|solution| solution.name.as_str());
            format!("name one solution, as {}/NAME; {}", puzzle.name, suggest("", names))
        })?;
        let solution = find_solution(&puzzle, &name)?.clone();
        Ok((puzzle, solution))
    }

    /// A sound puzzle, and the solution's name in `selector`, which need not exist.
    pub fn puzzle_and_name(&self, selector: &str) -> Result<(Puzzle, Option<String>)> {
        let pick = pick(self, selector, &self.puzzle_names(&mut Problems::default()))?;
        let mut problems = Problems::default();
        match read_puzzle(self, &pick.puzzle, &mut problems) {
            Some(puzzle) if problems.is_empty() => Ok((puzzle, pick.solution)),
            _ => Err(problems.into()),
        }
    }

    /// The name of the puzzle that `selector` names or lies in, sound or not.
    pub fn puzzle_name(&self, selector: &str) -> Result<String> {
        Ok(pick(self, selector, &self.puzzle_names(&mut Problems::default()))?.puzzle)
    }

    pub fn puzzle_names(&self, problems: &mut Problems) -> Vec<String> {
        let listed = list(self, &self.root.join("cases"), 1, problems);
        listed.into_iter().filter(|entry| entry.is_folder).map(|entry| entry.stem).collect()
    }

    /// The names of a puzzle's solutions, none of which is read.
    pub fn solution_names(&self, puzzle: &str) -> Vec<String> {
        let files =
            list(self, &self.root.join("solutions").join(puzzle), 1, &mut Problems::default());
        files.into_iter().filter(|file| file.ending == "rs").map(|file| file.stem).collect()
    }

    /// Answers that no puzzle would judge.
    fn find_strays(&self, puzzles: &[String], problems: &mut Problems) {
        for entry in list(self, &self.root.join("solutions"), 1, problems) {
            let (path, name) = (self.shown(&entry.path), &entry.stem);
            if entry.is_folder && !puzzles.contains(name) {
                problems.add(format!(
                    "{path}: there is no puzzle cases/{name}. Add it, or rename this folder; {}",
                    suggest(name, puzzles.iter().map(String::as_str))
                ));
            } else if entry.ending == "rs" {
                problems.add(format!("{path}: it belongs to no puzzle; move it into one's folder"));
            }
        }
    }
}

fn find_solution<'a>(puzzle: &'a Puzzle, name: &str) -> Result<&'a Solution> {
    let names = || puzzle.solutions.iter().map(|solution| solution.name.as_str());
    puzzle.saved(name).with_context(|| {
        format!(
            "there is no solution `{name}` in solutions/{}; {}",
            puzzle.name,
            suggest(name, names())
        )
    })
}
