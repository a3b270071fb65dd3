//! Which files a child may open.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ::landlock::{
    ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};

use super::job::{Jail, Job};
use super::linkage::Linkage;
use super::linker::linker_prefixes;

/// The newest set of rights that we ask for; an older kernel enforces those it knows.
const RIGHTS: ABI = ABI::V5;

/// What any dynamically linked program needs. Opened once, since every run wants them.
static SYSTEM: LazyLock<Vec<(PathFd, bool)>> = LazyLock::new(|| {
    let libraries = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store", "/gnu/store"];
    let files = ["/etc/ld.so.cache", "/dev/urandom", "/dev/zero"];
    let mut paths: Vec<PathBuf> = libraries.iter().chain(&files).map(PathBuf::from).collect();
    paths.extend(linker_prefixes().iter().flat_map(|at| [at.join("lib"), at.join("lib64")]));
    paths.sort();
    paths.dedup();
    paths.iter().filter_map(|path| Some((PathFd::new(path).ok()?, path.is_dir()))).collect()
});

pub struct Rules(OwnedFd);

pub fn is_available() -> bool {
    deny_all().is_ok_and(|rules| Option::<OwnedFd>::from(rules).is_some())
}

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default().handle_access(AccessFs::from_all(RIGHTS))?.create()
}

/// A program chooses its own loader, so the name must be one's: `ld-linux.so.2`, `ld64.so.2`.
fn is_loader(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("ld") && name.contains(".so")
}

impl Rules {
    pub fn new(job: &Job, linkage: &Linkage) -> anyhow::Result<Self> {
        // Before Linux 5.19 no rule lets a file move between folders. Nor does any here, so that
        // what works on one kernel works on all.
        let all = AccessFs::from_all(RIGHTS) & !AccessFs::Refer;
        let read = AccessFs::from_read(RIGHTS);
        let mut rules = deny_all()?.add_rules(path_beneath_rules(["/dev/null"], all))?;
        let is_answer = matches!(job.jail, Jail::Answer { .. });
        let libraries = if is_answer { read & !AccessFs::Execute } else { read };
        // An answer may execute its loader alone, and only if it may read it too.
        let loader = linkage.loader.iter().filter(|path| is_loader(path));
        rules = rules.add_rules(path_beneath_rules(loader, AccessFs::Execute))?;
        for (path, is_folder) in SYSTEM.iter() {
            let rights = if *is_folder { libraries } else { AccessFs::ReadFile.into() };
            rules = rules.add_rule(PathBeneath::new(path, rights))?;
        }
        rules = rules.add_rules(path_beneath_rules([job.program], read))?;
        rules = match &job.jail {
            Jail::Trusted => rules,
            Jail::Compiler { tools } => (rules.add_rules(path_beneath_rules(tools, read))?)
                .add_rules(path_beneath_rules([job.dir], all))?,
            Jail::Answer { preload } => (rules.add_rules(path_beneath_rules(preload, read))?)
                .add_rules(path_beneath_rules([job.dir], AccessFs::ReadDir))?,
        };
        Option::from(rules).map(Self).ok_or_else(|| anyhow::anyhow!("Landlock refused the rules"))
    }

    pub fn enter(&self) -> io::Result<()> {
        // SAFETY: no pointers, and the descriptor is open. The crate's own call would free memory.
        let status =
            unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) };
        super::os::checked(status as i32).map(drop)
    }
}
