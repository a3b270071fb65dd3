//! A puzzle's own code, as programs that the harness can ask. Any fault here is the puzzle's.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::{Frames, Runner, Stage, read_frames};
use crate::build::{Builder, Driver, Program, Settings, Site, Unit};
use crate::process::{End, Limits};
use crate::visible::first_lines;
use crate::workspace::{Code, Config, Delivery, MAX_CASE};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Domain,
    Random,
    Judge,
}

pub struct Helper {
    path: String,
    role: Role,
    stage: Arc<Stage>,
    program: Program,
    limits: Limits,
}

/// How `random.rs` gets its picks.
#[derive(Clone)]
pub enum Draw {
    Seed(u64),
    Picks(Vec<u64>),
}

pub struct Drawn {
    pub input: Vec<u8>,
    pub picks: Vec<u64>,
}

impl Role {
    fn broken(self, path: &str, cause: &str, detail: &[u8]) -> anyhow::Error {
        let role = if self == Self::Judge { "judge" } else { "generator" };
        let detail = first_lines(detail.trim_ascii(), 12).join("\n");
        anyhow!("{path}: the {role} is broken: {cause}; fix it and check again\n{detail}")
    }
}

impl Helper {
    pub fn build(
        role: Role,
        code: &Code,
        config: &Config,
        builder: &Builder,
        stage: Arc<Stage>,
    ) -> Result<Self> {
        let call = match role {
            Role::Domain => "domain(puzzle::inputs())",
            Role::Random => "random(puzzle::input)",
            Role::Judge => "judge(puzzle::nearest)",
        };
        let driver = include_str!("../../embedded/driver.rs");
        let footer = format!("}}\nmod driver {{\n{driver}}}\nfn main() {{ driver::{call} }}");
        let unit = Unit::within(&Driver { header: "mod puzzle {".into(), footer }, &code.text);
        let program = (builder.build(&unit, Settings::new(Site::default(), config))?).map_err(
            |rejection| role.broken(&code.path, "it does not build", rejection.message.as_bytes()),
        )?;
        // A generator may work out a whole domain before its first input.
        let least_time = Duration::from_secs(if role == Role::Domain { 20 } else { 5 });
        let limits = Limits {
            time: config.timeout.max(least_time),
            memory: config.memory.max(2 * bytesize::GIB),
            output: config.output.max(MAX_CASE.0),
            stderr_kept: 4096,
        };
        Ok(Self { path: code.path.clone(), role, stage, program, limits })
    }

    pub fn broken(&self, cause: &str) -> anyhow::Error {
        self.role.broken(&self.path, cause, b"")
    }

    /// Streams the domain: first how many inputs it has at least, then each of them, for as long
    /// as `wants_more` agrees.
    pub fn list(
        &self,
        mut at_least: impl FnMut(u64) -> Result<()>,
        mut wants_more: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<()> {
        let mut is_first = true;
        self.ask(&Frames::default(), |frame| match frame.try_into() {
            Ok(count) if std::mem::take(&mut is_first) => {
                at_least(u64::from_le_bytes(count)).map(|()| true)
            }
            _ => wants_more(frame),
        })
    }

    /// The nearest right output for each triple of input, expected output and output.
    pub fn nearest(&self, triples: &Frames) -> Result<Frames> {
        self.replies(triples, triples.len() / 3)
    }

    pub fn draw(&self, draws: &[Draw]) -> Result<Vec<Drawn>> {
        let request = |draw: &Draw| {
            let (tag, words) = match draw {
                Draw::Seed(seed) => (b's', std::slice::from_ref(seed)),
                Draw::Picks(picks) => (b'p', &picks[..]),
            };
            [tag]
                .into_iter()
                .chain(words.iter().flat_map(|word| word.to_le_bytes()))
                .collect::<Vec<_>>()
        };
        let replies = self.replies(&draws.iter().map(request).collect(), 2 * draws.len())?;
        let drawn = |index: usize| Drawn {
            input: replies[2 * index].into(),
            picks: replies[2 * index + 1]
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u64::from_le_bytes)
                .collect(),
        };
        Ok((0..draws.len()).map(drawn).collect())
    }

    fn replies(&self, requests: &Frames, count: usize) -> Result<Frames> {
        let mut replies = Frames::default();
        if count > 0 {
            self.ask(requests, |reply| {
                replies.push(reply);
                Ok(true)
            })?;
        }
        if replies.len() != count {
            bail!(self.broken("it ended before it had answered"));
        }
        Ok(replies)
    }

    fn ask(&self, requests: &Frames, mut take: impl FnMut(&[u8]) -> Result<bool>) -> Result<()> {
        let runner = Runner {
            stage: &self.stage,
            program: &self.program,
            delivery: Delivery::Stdin,
            limits: self.limits,
            patience: Duration::MAX,
        };
        let mut taken = Ok(true);
        let outcome = self.stage.in_empty_dir(|dir| {
            runner.job(dir, requests.encoded_from(0)).stream(|unread| {
                read_frames(unread, |frame| {
                    taken = take(frame);
                    matches!(taken, Ok(true))
                })
            })
        })?;
        taken?;
        match outcome.end {
            End::Exited(0) | End::Stopped => Ok(()),
            end => Err(self.role.broken(&self.path, &format!("it {end}"), &outcome.stderr)),
        }
    }
}
