use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use golf_judge::command::{Status, console};
use golf_judge::visible::is_printable;

use super::Cli;
use super::flags::Place;
use crate::app::names;

/// Print a script that completes commands, options, puzzles and answers in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eval \"$(golf completions bash)\"      a line for ~/.bashrc
  eval \"$(golf completions zsh)\"       a line for ~/.zshrc, after compinit
  golf completions fish | source       a line for ~/.config/fish/config.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
    /// A command line up to the cursor. The script asks for the names that fit its last word.
    #[arg(last = true, hide = true)]
    words: Vec<String>,
}

pub fn run(_: &Place, Args { shell, words }: Args) -> Result<Status> {
    match words.split_last() {
        Some((typed, before)) => console::data(offers(shell, before, typed))?,
        None => console::data(script(shell))?,
    }
    Ok(Status::Passed)
}

/// Clap's script knows the commands and flags. Ours takes the name of its function, and calls it.
fn script(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "golf", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    let before_it = |ours| script.replacen("_golf() {\n", ours, 1);
    match shell {
        Shell::Bash => before_it(include_str!("../../templates/completions/names.bash")),
        Shell::Zsh => before_it(include_str!("../../templates/completions/names.zsh")),
        Shell::Fish => script + include_str!("../../templates/completions/names.fish"),
        _ => script,
    }
}

/// One name a line. Zsh and fish match and quote the names themselves; bash inserts them as given.
fn offers(shell: Shell, before: &[String], typed: &str) -> String {
    let start = unquoted(typed);
    let mut names = names_after(before).filter(|_| !start.starts_with('-')).unwrap_or_default();
    names.retain(|name| name.chars().all(is_printable) && !name.starts_with('-'));
    if shell == Shell::Bash {
        names.retain(|name| name.starts_with(&start));
        if typed.contains(['\'', '"']) {
            // Inside quotes, a name that would need escapes is not offered.
            names.retain(|name| {
                typed.starts_with(['\'', '"']) && !name.contains(['\'', '"', '\\', '$', '`', '!'])
            });
        } else {
            names.iter_mut().for_each(|name| *name = escaped(name));
        }
    }
    names.into_iter().map(|name| name + "\n").collect()
}

/// The names that the next word may be, found by parsing the line with a mark in its place.
fn names_after(before: &[String]) -> Option<Vec<String>> {
    const MARK: &str = "\0";
    // Bash splits `--case=a` into three words.
    let words = before.iter().filter(|word| *word != "=").map(|word| unquoted(word));
    let line =
        Cli::command().ignore_errors(true).try_get_matches_from(words.chain([MARK.into()])).ok()?;
    let (command, arguments) = line.subcommand()?;
    let values = |id: &str| arguments.try_get_raw(id).ok().flatten().into_iter().flatten();
    let marked = arguments.ids().find(|id| values(id.as_str()).any(|value| value == MARK))?;
    let directory = line.get_one::<PathBuf>("directory").map(|directory| {
        let at_home = directory.strip_prefix("~").ok().zip(std::env::home_dir());
        at_home.map_or_else(|| directory.clone(), |(below, home)| home.join(below))
    });
    let workspace = &Place::default().at(directory).workspace().ok()?;
    Some(match (command, marked.as_str()) {
        ("versions", "select") => [names::puzzles(workspace), names::kept(workspace)].concat(),
        ("restore", "solution") => names::kept(workspace),
        ("add" | "new", "puzzle") => names::puzzles(workspace),
        (_, "select") => [names::puzzles(workspace), names::solutions(workspace)].concat(),
        ("diff", "a" | "b") | (_, "solution") => names::solutions(workspace),
        (_, "case") => names::cases(workspace, values("solution").next()?.to_str()?),
        _ => return None,
    })
}

/// A word as the shell will pass it, but with nothing expanded. Its last quote may be open.
fn unquoted(word: &str) -> String {
    let (mut text, mut quote, mut chars) = (String::new(), None, word.chars());
    while let Some(c) = chars.next() {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if c == open => quote = None,
            (None | Some('"'), '\\') => text.extend(chars.next()),
            _ => text.push(c),
        }
    }
    text
}

fn escaped(name: &str) -> String {
    let is_special = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !"-_./".contains(c);
    name.chars().flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c])).collect()
}
