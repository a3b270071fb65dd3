//! Runs a contained rustc, and caches what it makes.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::{Built, Rejection, Settings, Toolchain, Unit, diagnostics, loophole};
use crate::cache::{Cache, Key};
use crate::process::{Cancel, End, Guards, Jail, Job, Limits, Outcome, USUAL_STACK};

pub struct Builder {
    pub toolchain: Toolchain,
    pub(crate) cache: Arc<Cache>,
}

#[derive(Debug)]
pub struct Program {
    pub path: PathBuf,
    _folder: TempDir,
}

impl Program {
    fn within(folder: TempDir) -> Self {
        Self { path: folder.path().join("main"), _folder: folder }
    }
}

impl Builder {
    /// Identifies the program that [`Self::build`] would give.
    pub fn key(&self, unit: &Unit, settings: Settings) -> Key {
        Key::of_finding((&self.toolchain, unit, settings))
    }

    /// Builds `unit`, or finds it in the cache.
    pub fn build(
        &self,
        unit: &Unit,
        settings: Settings,
        cancel: &Cancel,
    ) -> Result<Built<Program>> {
        let key = self.key(unit, settings);
        match self.cache.get::<Built<Key>>(key) {
            Some(Err(rejection)) => return Ok(Err(rejection)),
            Some(Ok(content)) => {
                let program = Program::within(self.cache.temp_dir()?);
                if self.cache.lend(content, &program.path) {
                    return Ok(Ok(program));
                }
            }
            None => {}
        }
        let built = self.build_once(unit, settings, cancel)?;
        match &built {
            Ok(program) => self.cache.put(key, &Built::Ok(self.cache.adopt(&program.path)?)),
            Err(rejection) if rejection.is_lasting => {
                self.cache.put(key, &Err::<Key, _>(rejection))
            }
            Err(_) => {}
        }
        Ok(built)
    }

    /// Builds a program that is not cached, for sources that will not be seen again.
    pub fn build_once(
        &self,
        unit: &Unit,
        settings: Settings,
        cancel: &Cancel,
    ) -> Result<Built<Program>> {
        let folder = self.compile(unit, settings, "link", cancel)?;
        Ok(folder.map(Program::within))
    }

    /// Checks types and borrows only, which is several times quicker than building.
    pub fn type_check(
        &self,
        unit: &Unit,
        settings: Settings,
        cancel: &Cancel,
    ) -> Result<Built<()>> {
        // To stdout: as a file it is moved between folders, which Landlock forbids.
        Ok(self.compile(unit, settings, "metadata=-", cancel)?.map(drop))
    }

    fn compile(
        &self,
        unit: &Unit,
        settings: Settings,
        emit: &str,
        cancel: &Cancel,
    ) -> Result<Built<TempDir>> {
        if let Some(loophole) = loophole::in_source(unit) {
            return Ok(Err(loophole));
        }
        log::debug!("build: {} bytes to {emit} for {}", unit.own_text().len(), settings.flags);
        let folder = self.cache.temp_dir()?;
        let outcome = self.rustc(unit.text(), settings, emit, folder.path(), cancel)?;
        if outcome.end.is_success() {
            let dependencies = fs::read_to_string(folder.path().join("main.d"));
            let dependencies =
                dependencies.map_err(|_| anyhow::anyhow!(self.cache.unwritable()))?;
            return Ok(loophole::in_dependencies(&dependencies).map_or(Ok(folder), Err));
        }
        let errors = diagnostics::parse(&outcome.stderr);
        if let Some(loophole) = loophole::in_errors(&errors) {
            return Ok(Err(loophole));
        }
        // Without a place in the source, the fault may be the machine's: a full disk, or no linker.
        let is_lasting = errors.iter().any(|error| error.span.is_some());
        if !is_lasting {
            self.prove_toolchain_works(cancel)?;
        }
        let message = match outcome.end {
            _ if is_lasting => diagnostics::explain(&errors, unit),
            End::Timeout => {
                past_limit("time", humantime::format_duration(settings.time), "timeout")
            }
            End::OutputLimit => {
                past_limit("message", bytesize::ByteSize(settings.messages), "messages")
            }
            End::Exited(1) => diagnostics::explain(&errors, unit),
            end => {
                let limit = bytesize::ByteSize(settings.memory);
                format!(
                    "the compiler {end}; its memory limit is {limit} (`compile-memory` in puzzle.toml)"
                )
            }
        };
        Ok(Err(Rejection { is_loophole: false, message, errors, is_lasting }))
    }

    fn prove_toolchain_works(&self, cancel: &Cancel) -> Result<()> {
        let folder = self.cache.temp_dir()?;
        let outcome =
            self.rustc("fn main(){}", Settings::default(), "link", folder.path(), cancel)?;
        if !outcome.end.is_success() {
            let errors = diagnostics::parse(&outcome.stderr);
            let advice = match self.toolchain.works_unconfined(folder.path(), cancel)? {
                true if Guards::available().landlock => {
                    "it can outside the sandbox, so its linker needs a file that Landlock hides; \
                     GOLF_DISABLE=landlock runs it, and answers, without that guard"
                }
                _ => "check that `cc` works and that the disk has room",
            };
            bail!(
                "rustc cannot build even an empty program (it {}); {advice}\n{}",
                outcome.end,
                diagnostics::explain(&errors, &Unit::whole(""))
            );
        }
        Ok(())
    }

    /// The source comes on stdin, so there is no file for it to name or to include.
    fn rustc(
        &self,
        source: &str,
        settings: Settings,
        emit: &str,
        folder: &Path,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let emit = format!("--emit={emit},dep-info");
        let common =
            ["-", "--crate-name=main", "--crate-type=bin", "-Awarnings", "-Cstrip=symbols"];
        let flags = common
            .into_iter()
            .chain(settings.flags.args())
            .chain(settings.overrides.iter().copied());
        let flags = flags.chain(["--error-format=json", "--json=diagnostic-short", &emit]);
        let Settings { time, memory, messages, .. } = settings;
        Job {
            program: &self.toolchain.rustc,
            args: [self.toolchain.rustc.clone().into()]
                .into_iter()
                .chain(flags.map(OsString::from))
                .collect(),
            env: self.toolchain.environment(folder),
            dir: folder,
            stdin: source.as_bytes(),
            limits: Limits {
                time,
                memory,
                untouched: 0,
                stack: USUAL_STACK,
                output: messages,
                stderr_kept: messages as usize,
            },
            jail: Jail::Compiler { tools: self.toolchain.folders.clone() },
            cancel,
        }
        .run()
    }
}

fn past_limit(what: &str, limit: impl std::fmt::Display, key: &str) -> String {
    format!("the compiler passed its {what} limit of {limit} (`compile-{key}` in puzzle.toml)")
}
