use anyhow::Result;
use golf_judge::command::{Status, console, progress};

use super::flags::{Place, Scope};
use crate::app::saves::until_next_save;
use crate::app::watch::{News, Watcher};
use crate::render;

/// Check on every save
#[derive(clap::Args)]
#[command(after_help = "\
The stored cases come first, then the generated inputs. Ctrl-C ends it.

Examples:
  golf watch
  golf watch sum/mine")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
}

pub fn run(place: &Place, Args { scope }: Args) -> Result<Status> {
    let workspace = place.ranked(&scope.work.ranking)?;
    // A mistyped name would never come right; anything else may be mended while we watch.
    scope.select.iter().try_for_each(|selector| workspace.puzzle_name(selector).map(drop))?;
    let (session, hint) = (scope.work.open(workspace)?, place.hint(scope.site));
    let tell = |news: News| console::out(&render::news(news, &hint));
    let mut watcher = Watcher::new(&session, scope.site, &tell);
    console::out("watching; Ctrl-C ends it\n")?;
    let cancel = &session.tools.cancel;
    while !cancel.is_set() {
        until_next_save(session.workspace.root(), cancel, |stale| {
            let result = watcher.round(&scope.select, stale);
            progress::clear();
            if result.is_err() || console::reader_left() {
                cancel.set();
            }
            result
        })?;
    }
    Ok(Status::Passed)
}
