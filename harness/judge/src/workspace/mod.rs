//! Finds, reads and validates what users keep under `cases/` and `solutions/`.

mod accepts;
mod arguments;
mod case;
mod comparing;
mod config;
mod convention;
mod form;
mod git;
mod legal;
mod listing;
mod measure;
pub mod pairing;
mod pasted;
mod pieces;
mod puzzle;
mod reading;
mod record;
mod root;
mod scored;
mod select;
mod selector;
mod setting;
mod site;
mod solution;
mod text;
mod write;

pub use arguments::check_arguments;
pub use case::{StoredCase, VERBATIM};
pub use config::{Config, ExitStatus, Samples, TimeLimit};
pub(crate) use convention::StandIn;
pub use convention::{Convention, Truth};
pub use form::{Delivery, Form, Function};
pub use git::Git;
pub use legal::Legal;
pub use listing::{check_name, explain_walk, is_litter};
pub use measure::Measure;
pub use pasted::{PASTED_FILE, PastedFile, separator_line};
pub use puzzle::{Code, KnownWrong, Puzzle};
pub use reading::statement;
pub use record::{Record, Records};
pub use root::Workspace;
pub use scored::{scored, scored_at};
pub use select::{Selected, Selection};
pub use setting::{parse_duration, parse_size};
pub use site::{CompilerFlags, Site, unfit_for_a_hole};
pub use solution::{Solution, Source};
pub use text::{
    MAX_CASE, MAX_CONFIG, MAX_DOMAIN, MAX_SOURCE, decode, normalise_case, read_file, read_limited,
    survives_saving,
};
pub use write::{Existing, write_whole};
