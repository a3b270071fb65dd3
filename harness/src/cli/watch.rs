use anyhow::Result;

use super::flags::{Place, Scope};
use super::{Status, console, progress};
use crate::app::saves::Saves;
use crate::app::watch::{News, Watcher};
use crate::process::forget_interrupt;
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
    let workspace = place.workspace()?;
    // A mistyped name would never come right; anything else may be mended while we watch.
    scope.select.iter().try_for_each(|selector| workspace.puzzle_name(selector).map(drop))?;
    let saves = Saves::watch(workspace.root());
    let (session, hint) = (scope.work.open(workspace)?, place.hint(scope.site));
    let tell = |news: News| console::out(&render::news(news, &hint));
    let mut watcher = Watcher::new(&session, scope.site, &tell);
    console::out("watching; Ctrl-C ends it\n")?;
    loop {
        watcher.round(&scope.select)?;
        progress::clear();
        if console::reader_left() || !saves.next() {
            forget_interrupt();
            return Ok(Status::Passed);
        }
    }
}
