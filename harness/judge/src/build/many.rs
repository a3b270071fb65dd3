//! Many pieces of code in one crate, so that they share the cost of starting rustc and linking.

use anyhow::Result;

use super::settings::Settings;
use super::unit::Unit;
use super::{Builder, Diagnostic, Program, Replacement};
use crate::process::Cancel;
use crate::tokens::Span;

#[derive(Default)]
pub struct Many {
    pub programs: Vec<Combined>,
    pub advice: Vec<Advice>,
}

/// A program, and the pieces that are in it.
pub struct Combined {
    pub program: Program,
    pub members: Vec<usize>,
}

/// What rustc suggests for a piece that does not compile, with spans in the piece's own text.
pub struct Advice {
    pub member: usize,
    pub replacements: Vec<Replacement>,
}

/// Where a piece is in a crate.
pub struct Place {
    /// With the code around it, which shares the blame.
    pub whole: Span,
    pub own: Span,
}

/// The text of a crate that holds some pieces, and the place of each in it, if that is known.
pub type LayOut<'a> = dyn Fn(&[usize]) -> (String, Vec<Place>) + 'a;

/// Builds all of `members` that compile. Those that rustc blames are dropped; where it blames
/// none, each half is built apart.
///
/// A failed build stops after its type check, so the first attempt costs no more than one.
pub fn build_many(
    builder: &Builder,
    members: Vec<usize>,
    lay_out: &LayOut,
    settings: Settings,
    cancel: &Cancel,
) -> Result<Many> {
    let (mut many, mut waiting) = (Many::default(), vec![members]);
    while let Some(mut members) = waiting.pop() {
        if members.is_empty() {
            continue;
        }
        let (text, places) = lay_out(&members);
        let errors = match builder.build_once(&Unit::whole(&text), settings, cancel)? {
            Ok(program) => {
                many.programs.push(Combined { program, members });
                continue;
            }
            Err(rejection) => rejection.errors,
        };
        let (count, mut places) = (members.len(), places.iter());
        members.retain(|&member| {
            let Some(place) = places.next().filter(|it| errors.iter().any(|e| it.has(e))) else {
                return true;
            };
            many.advice.push(Advice { member, replacements: place.replacements(&errors) });
            false
        });
        if members.len() < count {
            waiting.push(members);
        } else if count > 1 {
            waiting.extend([members.split_off(count / 2), members]);
        }
    }
    Ok(many)
}

impl Place {
    fn has(&self, error: &Diagnostic) -> bool {
        error.span.as_ref().is_some_and(|span| self.whole.contains(&span.start))
    }

    fn replacements(&self, errors: &[Diagnostic]) -> Vec<Replacement> {
        let Span { start, end } = self.own;
        let all = errors.iter().filter(|error| self.has(error)).flat_map(|it| &it.suggestion);
        all.filter(|it| start <= it.span.start && it.span.end <= end)
            .map(|it| Replacement {
                span: it.span.start - start..it.span.end - start,
                ..it.clone()
            })
            .collect()
    }
}
