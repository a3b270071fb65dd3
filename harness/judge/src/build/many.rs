//! Many pieces of code in one crate, so that they share the cost of starting rustc and linking.

use anyhow::Result;

use super::settings::Settings;
use super::unit::Unit;
use super::{Builder, Program};
use crate::process::Cancel;
use crate::tokens::Span;

/// A program, and the pieces that are in it.
pub struct Combined {
    pub program: Program,
    pub members: Vec<usize>,
}

/// The text of a crate that holds some pieces, and the place of each in it, if that is known.
pub type LayOut<'a> = dyn Fn(&[usize]) -> (String, Vec<Span>) + 'a;

/// Builds all of `members` that compile. Those that rustc blames are dropped; where it blames
/// none, each half is built apart.
///
/// A failed build stops after its type check, so the first attempt costs no more than one.
pub fn build_many(
    builder: &Builder,
    mut members: Vec<usize>,
    lay_out: &LayOut,
    settings: Settings,
    cancel: &Cancel,
) -> Result<Vec<Combined>> {
    while !members.is_empty() {
        let (text, places) = lay_out(&members);
        let errors = match builder.build_once(&Unit::whole(&text), settings, cancel)? {
            Ok(program) => return Ok(vec![Combined { program, members }]),
            Err(rejection) => rejection.errors,
        };
        let starts: Vec<_> = errors.iter().flat_map(|e| &e.span).map(|span| span.start).collect();
        let mut is_blamed = places.iter().map(|place| starts.iter().any(|at| place.contains(at)));
        let count = members.len();
        members.retain(|_| is_blamed.next() != Some(true));
        if members.len() == count {
            if count == 1 {
                break;
            }
            let rest = members.split_off(count / 2);
            let mut built = build_many(builder, members, lay_out, settings, cancel)?;
            built.extend(build_many(builder, rest, lay_out, settings, cancel)?);
            return Ok(built);
        }
    }
    Ok(Vec::new())
}
