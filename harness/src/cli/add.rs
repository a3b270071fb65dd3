use anyhow::{Context, Result, bail, ensure};

use super::Status;
use super::session::{Place, Session, Work, read_source};
use crate::app::ato::Attempt;
use crate::check::Plan;
use crate::render::{self, console};
use crate::syntax::{Kind, code_tokens};
use crate::visible::visible;
use crate::workspace::{MAX_SOURCE, Solution, Source, check_name, read_limited};

/// Check an answer, and save it only if it passes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf add sum mine ~/try.rs
  pbpaste | golf add sum mine.fn -
  golf add sum theirs 'https://ato.pxeger.com/run?1=...'")]
pub struct Args {
    puzzle: String,
    /// The new answer's name, with its form if it has one: `mine`, `mine.fn`
    name: String,
    /// A file, `-` for stdin, or an Attempt This Online link
    file: String,
    /// Replace an answer of that name; `golf versions` keeps the old one
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let puzzle = workspace.puzzle(&args.puzzle)?;
    let name = args.name.strip_suffix(".rs").unwrap_or(&args.name);
    check_name(name)?;
    let solution = puzzle.solution(name, read(&args.file)?)?;
    ensure!(!solution.is_reference(), "`{name}` is kept for the reference; choose another name");
    let (old, mut field): (Vec<_>, Vec<_>) =
        puzzle.solutions.iter().cloned().partition(|other| other.name == name);
    if let ([old], false) = (&old[..], args.force) {
        bail!("{}: it exists already; choose another name, or add --force", old.path);
    }

    let session = Session::open(workspace, &args.work)?;
    let alone = session.checker.check_one(&puzzle, &solution, Plan::default())?;
    session.bar.clear();
    if !alone.passed() {
        console::out(&(render::failure(&puzzle.name, &alone, None) + "not saved\n"))?;
        return Ok(Status::Failed);
    }
    session.save(&puzzle, &solution)?;

    field.retain(|other| other.form.name == solution.form.name && !other.is_reference());
    let duplicate =
        field.iter().find_map(|other| Some((other.path.clone(), likeness(&solution, other)?)));
    field.push(solution.clone());
    let ranked = session.checker.check_all(&puzzle, &field, Plan::default())?;
    session.bar.clear();
    let added = ranked.solution(name).context("the answer is missing from its own report")?;
    let mut text = render::standing(
        &ranked,
        added,
        old.first().map(|old| old.source.bytes()),
        ranked.rivals(added).next(),
    );
    let passing = ranked.solutions.iter().filter(|solution| solution.passed()).count();
    let rank = added.rank.map(|rank| format!(": rank {rank} of {passing}")).unwrap_or_default();
    text += &format!("saved {}{rank}\n", visible(&solution.path));
    text.extend(
        duplicate.map(|(path, how)| format!("it is a duplicate of {}{how}\n", visible(path))),
    );
    console::out(&text)?;
    Ok(Status::passed_if(added.passed()))
}

fn read(file: &str) -> Result<Source> {
    let source = match file {
        "-" => read_limited(std::io::stdin(), MAX_SOURCE)
            .and_then(|bytes| Source::decode(&bytes))
            .context("stdin")?,
        link if Attempt::is_link(link) => Source::new(link),
        path => read_source(path.as_ref())?,
    };
    if !Attempt::is_link(source.text()) {
        return Ok(source);
    }
    let attempt = Attempt::from_link(source.text().trim())?;
    ensure!(
        attempt.language == Attempt::RUST,
        "the link holds `{}` code; give one for Rust",
        attempt.language
    );
    ensure!(
        attempt.code.len() as u64 <= MAX_SOURCE.0,
        "the link's code is larger than {MAX_SOURCE}; shorten it"
    );
    if !attempt.header.trim().is_empty() || !attempt.footer.trim().is_empty() {
        console::err("note: the link's header and footer are not counted, so they are left out\n");
    }
    Ok(Source::new(&attempt.code))
}

/// The end of "it is a duplicate of ...", if the two are one program.
fn likeness(a: &Solution, b: &Solution) -> Option<&'static str> {
    if a.source.text() == b.source.text() {
        return Some("");
    }
    (shape(a.source.text()) == shape(b.source.text()))
        .then_some(", but for spaces and one-letter names")
}

/// The tokens, with one-letter names numbered in order of appearance, in format strings too.
fn shape(source: &str) -> Vec<String> {
    let mut letters = Vec::new();
    let mut number = |letter: char| {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
        format!("#{}", letters.iter().take_while(|&&seen| seen != letter).count())
    };
    let shape = |token: crate::syntax::Token| {
        let is_name = |at: usize, c: char| {
            let is_captured = token.text[..at].ends_with('{')
                && token.text[at + c.len_utf8()..].starts_with(['}', ':']);
            c.is_alphabetic()
                && ((token.kind == Kind::Name && token.text.len() == 1) || is_captured)
        };
        token
            .text
            .char_indices()
            .map(|(at, c)| if is_name(at, c) { number(c) } else { c.into() })
            .collect()
    };
    code_tokens(source).into_iter().map(shape).collect()
}
