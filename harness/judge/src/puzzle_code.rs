//! A puzzle's own code, as programs that the harness can ask. Any fault here is the puzzle's.

use std::time::Duration;

use anyhow::{Result, anyhow};
use once_cell::sync::OnceCell;

use crate::build::{Driver, Program, Settings, Unit};
use crate::exec::{Frames, read_frames};
use crate::process::{End, Limits, Outcome, USUAL_STACK};
use crate::tokens::code_tokens;
use crate::tools::Tools;
use crate::verdict::tidy_stderr;
use crate::visible::first_lines;
use crate::workspace::{Code, Config, MAX_CASE};

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum CodeRole {
    Domain,
    Random,
    Judge,
}

/// It is built when it is first asked something.
pub struct PuzzleCode<'a> {
    pub tools: &'a Tools,
    pub config: &'a Config,
    pub code: &'a Code,
    pub role: CodeRole,
    program: OnceCell<Program>,
}

impl<'a> PuzzleCode<'a> {
    pub fn new(tools: &'a Tools, config: &'a Config, code: &'a Code, role: CodeRole) -> Self {
        Self { tools, config, code, role, program: OnceCell::new() }
    }

    pub fn program(&self) -> Result<&Program> {
        self.program.get_or_try_init(|| {
            let call = match self.role {
                CodeRole::Domain if self.gives_arguments("inputs") => "domain(puzzle::args())",
                CodeRole::Random if self.gives_arguments("input") => "random(puzzle::args)",
                CodeRole::Domain => "domain(puzzle::inputs())",
                CodeRole::Random => "random(puzzle::input)",
                CodeRole::Judge => match &self.code.accepts {
                    None => "judge(puzzle::nearest)",
                    Some(judge) => &format!(
                        "accept(|input| {{ let f = puzzle::accepts; {} }})",
                        judge.signature.call()
                    ),
                },
            };
            let frame = concat!("mod frame {\n", include_str!("../embedded/frame.rs"), "}");
            let driver = include_str!("../embedded/driver.rs").replace("mod frame;", frame);
            let footer = format!("}}\nmod driver {{\n{driver}}}\nfn main() {{ driver::{call} }}");
            let driver = Driver { header: "mod puzzle {".into(), footer };
            let (unit, tools) = (Unit::within(&driver, &self.code.text).starting_at(1), self.tools);
            let settings = Settings::new(Default::default(), self.config);
            let built = tools.builder.build(&unit, settings, &tools.cancel)?;
            built.map_err(|rejection| self.broken("it does not build", rejection.message.as_ref()))
        })
    }

    /// Whether it defines `args` in place of its `usual` function.
    fn gives_arguments(&self, usual: &str) -> bool {
        let tokens = code_tokens(&self.code.text);
        let defines = |name| {
            tokens.windows(3).any(|it| [it[0].text, it[1].text, it[2].text] == ["pub", "fn", name])
        };
        defines("args") && !defines(usual)
    }

    pub fn broken(&self, cause: &str, detail: &[u8]) -> anyhow::Error {
        let role = if self.role == CodeRole::Judge { "judge" } else { "generator" };
        let path = &self.code.path;
        let detail =
            tidy_stderr(String::from_utf8_lossy(detail).replace("<anon>", path).as_bytes());
        let detail = first_lines(detail, 12).join("\n");
        anyhow!("{path}: the {role} is broken: {cause}; fix it and check again\n{detail}")
    }

    /// Sends `requests`, to which `count` replies are due.
    pub fn replies(&self, requests: &Frames, count: usize) -> Result<Frames> {
        self.replies_about(requests, count, &|_| String::new())
    }

    /// The same. If it fails, `about` says what the reply that was due next is about.
    pub fn replies_about(
        &self,
        requests: &Frames,
        count: usize,
        about: &dyn Fn(usize) -> String,
    ) -> Result<Frames> {
        let mut replies = Frames::default();
        if count == 0 {
            return Ok(replies);
        }
        let Outcome { end, stderr, .. } = self.run(requests, &mut |reply| {
            replies.push(reply);
            Ok(true)
        })?;
        let cause = match end {
            End::Exited(0) if replies.len() == count => return Ok(replies),
            End::Exited(0) => "it ended before it had answered".into(),
            end => format!("it {end}"),
        };
        // Only a panic or a return sends the replies that were waiting in its buffer.
        let is_known = replies.len() < count && (count == 1 || end == End::Exited(101));
        Err(self.broken(
            &(cause + &if is_known { about(replies.len()) } else { String::new() }),
            &stderr,
        ))
    }

    /// Sends `requests`, and streams the replies for as long as `wants_more` agrees.
    pub fn ask(
        &self,
        requests: &Frames,
        wants_more: &mut dyn FnMut(&[u8]) -> Result<bool>,
    ) -> Result<()> {
        let outcome = self.run(requests, wants_more)?;
        match outcome.end {
            End::Exited(0) | End::Stopped => Ok(()),
            end => Err(self.broken(&format!("it {end}"), &outcome.stderr)),
        }
    }

    fn run(
        &self,
        requests: &Frames,
        wants_more: &mut dyn FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Outcome> {
        // A generator may work out a whole domain before its first input.
        let least_time = Duration::from_secs(if self.role == CodeRole::Domain { 20 } else { 5 });
        let limits = Limits {
            time: self.config.timeout.max(least_time),
            memory: self.config.memory.max(2 * bytesize::GIB),
            output: self.config.output.max(MAX_CASE.0),
            untouched: 0,
            stack: self.config.stack.max(USUAL_STACK),
            stderr_kept: 4096,
        };
        let (Tools { env, cancel, .. }, mut wanted) = (self.tools, Ok(true));
        let (path, stdin) = (&self.program()?.path, requests.encoded_from(0));
        let outcome = env.with_job(path, stdin, limits, cancel, |job| {
            job.stream(|unread| {
                read_frames(unread, |reply| {
                    wanted = wants_more(reply);
                    matches!(wanted, Ok(true))
                })
            })
        })?;
        wanted.map(|_| outcome)
    }
}
