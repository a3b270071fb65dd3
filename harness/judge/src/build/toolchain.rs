//! The compiler.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::pool;
use crate::process::{Cancel, Job, LINKER, linker_prefixes, run_tool};

#[derive(Hash)]
pub struct Toolchain {
    /// The compiler itself: rustup's proxy would add a fifth to each build.
    pub rustc: PathBuf,
    version: String,
    /// Where the compiler, the linker and their libraries live.
    pub folders: Vec<PathBuf>,
}

/// The first release with edition 2024.
const OLDEST_MINOR: u32 = 85;

impl Toolchain {
    /// The toolchain that `rustc` means outside any workspace. Inside one, a file such as
    /// `rust-toolchain.toml` could name any program.
    pub fn find() -> Result<Self> {
        let on_path = which::which("rustc").ok().context(
            "rustc is not on PATH; install Rust from https://rustup.rs and open a new shell",
        )?;
        let ask = |rustc: &Path, question: &str| {
            let outcome = run_tool(rustc, &[question], b"", Path::new("/"))?;
            if !outcome.end.is_success() {
                let complaint = String::from_utf8_lossy(&outcome.stderr);
                bail!(
                    "{} {}; try `rustup default stable`\n{complaint}",
                    rustc.display(),
                    outcome.end
                );
            }
            Ok(String::from_utf8_lossy(&outcome.stdout).trim().to_owned())
        };
        let answers = pool::map(2, &["--print=sysroot", "-vV"], |question| ask(&on_path, question));
        let [sysroot, version] = answers.try_into().expect("each question has its answer");
        let (sysroot, version) = (PathBuf::from(sysroot?), version?);
        let rustc =
            Some(sysroot.join("bin/rustc")).filter(|rustc| rustc.is_file()).unwrap_or(on_path);
        let minor = version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
        if minor.is_some_and(|minor| minor < OLDEST_MINOR) {
            bail!("{} is older than 1.{OLDEST_MINOR}; run `rustup update`", rustc.display());
        }

        // Not whole prefixes: people keep their own files in /usr/src and under their home.
        let prefixes = [sysroot, "/".into(), "/usr".into(), "/usr/local".into()];
        let folders = (prefixes.into_iter().chain(linker_prefixes()))
            .flat_map(|prefix| ["bin", "lib", "lib64", "libexec"].map(|folder| prefix.join(folder)))
            .chain(LINKER.clone())
            .filter(|folder| folder.exists())
            .collect();
        Ok(Self { rustc, version, folders })
    }

    /// Such as `rustc 1.95.0 (59807616e 2026-04-14)`.
    pub fn name(&self) -> &str {
        self.version.lines().next().unwrap_or_default()
    }

    /// Whether it builds an empty program in `folder` when it may read any file.
    pub fn works_unconfined(&self, folder: &Path, cancel: &Cancel) -> Result<bool> {
        let job = Job::of_tool(&self.rustc, &["-"], b"fn main(){}", folder, cancel);
        Ok(Job { env: self.environment(folder), ..job }.run()?.end.is_success())
    }

    /// Just enough for rustc to find and run a linker.
    pub fn environment(&self, temporary: &Path) -> Vec<OsString> {
        let variable = |name: &str, value: &OsStr| [name.as_ref(), value].join("=".as_ref());
        let inherited = |name: &&str| Some(variable(name, &std::env::var_os(name)?));
        (["PATH", "SDKROOT", "DEVELOPER_DIR"].iter().filter_map(inherited))
            .chain([variable("TMPDIR", temporary.as_ref()), "CCACHE_DISABLE=1".into()])
            .collect()
    }
}
