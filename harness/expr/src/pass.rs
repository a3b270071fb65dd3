//! The searches that share a query's time, each for answers of one shape.

use std::num::Wrapping;

use super::choice::{self, Choices};
use super::descent::Descent;
use super::grammar::Pricing;
use super::growth::Growth;
use super::layout::Layout;
use super::lookups::{Lookup, lookups};
use super::monitor::Monitor;
use super::shortest::Shortest;
use super::space::ExpressionSpace;
use super::typing::{Origin, TypeKind};
use super::word::Word;
use super::{Goal, Query, QueryError, SearchLimits};

/// A pass beside the first may take this fraction of the memory, and store this many rows.
const SIDE_MEMORY: usize = 16;
const SIDE_ROWS: usize = 32;

/// Offers the answers of one length, and says whether it saw them all. Lengths come in order.
type PassRun<'a> = Box<dyn FnMut(usize, &mut Shortest) -> bool + 'a>;

pub struct Pass<'a> {
    pub run: PassRun<'a>,
    /// The fewest bytes by which an answer exceeds the length that finds it. `None` for a pass that
    /// only reaches the first one's answers sooner.
    pub overhead: Option<usize>,
}

/// The passes for `query`. The first one is the plain search.
pub fn passes<'a>(
    query: &Query,
    limits: &SearchLimits,
    monitor: &'a Monitor<'a>,
) -> Result<Vec<Pass<'a>>, QueryError> {
    let indexing = |Lookup { index, layout }, limits: &SearchLimits| {
        enumerating(index, Some(layout), Pricing::Discounted, limits, monitor)
    };
    if let Goal::Elements { classes, texts } = &query.goal {
        return Ok(vec![indexing(Lookup::array(query, classes, texts.clone()), limits)?]);
    }
    let plain = |pricing, limits: &SearchLimits| {
        let layout = matches!(query.goal, Goal::Distinct(_)).then_some(Layout::Bare);
        enumerating(query.clone(), layout, pricing, limits, monitor)
    };
    let (memory, stored_rows) = (limits.memory / SIDE_MEMORY, limits.stored_rows.min(SIDE_ROWS));
    let side = &SearchLimits { memory, stored_rows, ..*limits };
    let mut passes = vec![plain(Pricing::Bytes, limits)?];
    passes.push(Pass { overhead: None, ..plain(Pricing::Discounted, side)? });
    if !query.surroundings.is_empty() || matches!(query.goal, Goal::Distinct(_)) {
        return Ok(passes);
    }
    if limits.lookups {
        let fitting =
            lookups(query, limits).into_iter().filter(|l| l.layout.overhead() < limits.max_length);
        // Rows with the same variables and a choice of goals may have been given different entries.
        passes.extend(fitting.filter_map(|lookup| indexing(lookup, side).ok()));
    }
    if choice::OVERHEAD < limits.max_length {
        let run = match query.widest_bits() {
            ..=64 => choosing::<Wrapping<u64>>(query, side, monitor),
            _ => choosing::<Wrapping<u128>>(query, side, monitor),
        };
        passes.push(Pass { run: run?, overhead: Some(choice::OVERHEAD) });
    }
    Ok(passes)
}

fn choosing<'a, W: Word>(
    query: &Query,
    limits: &SearchLimits,
    monitor: &'a Monitor<'a>,
) -> Result<PassRun<'a>, QueryError> {
    let mut choices = Choices::<W>::new(query, limits, monitor)?;
    Ok(Box::new(move |length, found| choices.search(length, found)))
}

fn enumerating<'a>(
    query: Query,
    layout: Option<Layout>,
    pricing: Pricing,
    limits: &SearchLimits,
    monitor: &'a Monitor<'a>,
) -> Result<Pass<'a>, QueryError> {
    let overhead = Some(layout.as_ref().map_or(0, Layout::overhead));
    let in_words = match query.widest_bits() {
        ..=32 => enumerating_in::<Wrapping<u32>>,
        64 => enumerating_in::<Wrapping<u64>>,
        _ => enumerating_in::<Wrapping<u128>>,
    };
    Ok(Pass { run: in_words(query, layout, pricing, limits, monitor)?, overhead })
}

fn enumerating_in<'a, W: Word>(
    query: Query,
    layout: Option<Layout>,
    pricing: Pricing,
    limits: &SearchLimits,
    monitor: &'a Monitor<'a>,
) -> Result<PassRun<'a>, QueryError> {
    let can_be_whole = |kind: &TypeKind| match layout {
        None => kind.keeps_its_type(query.precedence),
        Some(Layout::Bare) => true,
        Some(Layout::Cells(_)) => kind.origin != Origin::Constant,
        Some(Layout::Bits(_)) => kind.origin != Origin::Constant && kind.stands_alone(),
    };
    let roots: Vec<_> = TypeKind::all_of(query.answer_type()).filter(can_be_whole).collect();
    let mut space = ExpressionSpace::<W>::new(query, &roots, pricing, limits)?;
    let (mut growth, jobs) = (Growth::new(limits, monitor), limits.jobs);
    Ok(Box::new(move |length, found| {
        // The descent takes the shorter operand of each operator from the table. Storing an
        // expression costs far more than covering one by a look-up, so little more is stored.
        let needed = (length - 1) / 2;
        space.grammar.extend_to(length);
        growth.extend(&mut space, length, needed.max(length.saturating_sub(growth.lag())));
        let descent =
            Descent { space: &space, roots: &roots, layout: layout.as_ref(), length, monitor };
        descent.search(jobs, found) && growth.has_stored(&space, length, needed)
    }))
}
