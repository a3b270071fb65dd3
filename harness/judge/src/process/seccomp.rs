//! Which system calls an answer may make. Any other fails as if the kernel lacked it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::linkage::Linkage;

/// Stands for the child's process id, which only the child knows.
const OWN_PID: u32 = 0x7fff_fffe;

/// `execve` is allowed only with this as a fourth argument, which the call ignores and then wipes.
/// So the harness can start the answer, and the answer can start nothing, not even its loader.
pub static PASSWORD: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors that it already has.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_lseek, SYS_close, SYS_dup,
    SYS_dup3, SYS_fstat, SYS_getdents64, SYS_ppoll,
    #[cfg(target_arch = "x86_64")] SYS_poll,
    #[cfg(target_arch = "x86_64")] SYS_dup2,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    // Threads and its own signals.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_rt_sigaction, SYS_rt_sigprocmask,
    SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
    // Time and chance.
    SYS_clock_gettime, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_setitimer,
    SYS_getrandom,
    #[cfg(target_arch = "x86_64")] SYS_alarm,
    #[cfg(target_arch = "x86_64")] SYS_pause,
    // Its end.
    SYS_exit, SYS_exit_group,
];

/// glibc's loader gives up on a folder of the search path that it cannot `stat`. Other programs do
/// without, since these calls tell the size of any file.
const FOR_SEARCH_PATHS: &[c_long] = &[
    SYS_newfstatat,
    #[cfg(target_arch = "x86_64")]
    SYS_stat,
];

/// A call that is allowed when the bits `mask` of one argument equal `value`.
struct Conditional {
    call: c_long,
    argument: u8,
    mask: c_int,
    value: c_int,
}

const fn when(call: c_long, argument: u8, mask: c_int, value: c_int) -> Conditional {
    Conditional { call, argument, mask, value }
}

const CONDITIONAL: &[Conditional] = &[
    // Threads, but no processes.
    when(SYS_clone, 0, CLONE_THREAD, CLONE_THREAD),
    // Shared and stack-like mappings would escape the memory limit.
    when(SYS_mmap, 3, MAP_SHARED | MAP_GROWSDOWN, 0),
    // Older Landlock lets a file that is opened for reading be emptied.
    when(SYS_openat, 2, O_TRUNC, 0),
    when(SYS_openat, 2, O_ACCMODE, O_WRONLY),
    #[cfg(target_arch = "x86_64")]
    when(SYS_open, 1, O_TRUNC, 0),
    #[cfg(target_arch = "x86_64")]
    when(SYS_open, 1, O_ACCMODE, O_WRONLY),
    // The dynamic loader's `fstat`.
    when(SYS_newfstatat, 3, !0, AT_EMPTY_PATH),
    // Not F_SETOWN, which aims signals at other processes.
    when(SYS_fcntl, 1, !3, 0),
    when(SYS_fcntl, 1, !0, F_DUPFD_CLOEXEC),
    // `abort` signals the process itself.
    when(SYS_tgkill, 0, !0, OWN_PID as c_int),
    when(SYS_tkill, 0, !0, OWN_PID as c_int),
    when(SYS_kill, 0, !0, OWN_PID as c_int),
    // The batch runtime tightens the filter further.
    when(SYS_prctl, 0, !0, PR_SET_SECCOMP),
    when(SYS_prctl, 0, !0, PR_SET_NO_NEW_PRIVS),
];

static PROGRAM: LazyLock<Option<BpfProgram>> = LazyLock::new(|| compile(&[]).ok());
static SEARCHING_PROGRAM: LazyLock<Option<BpfProgram>> =
    LazyLock::new(|| compile(FOR_SEARCH_PATHS).ok());

fn compile(also_allowed: &[c_long]) -> Result<BpfProgram, seccompiler::BackendError> {
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().map(|&call| (call, Vec::new())).collect();
    for &Conditional { call, argument, mask, value } in CONDITIONAL {
        let test =
            if mask == !0 { SeccompCmpOp::Eq } else { SeccompCmpOp::MaskedEq(mask as u32 as u64) };
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
        rules.entry(call).or_default().push(SeccompRule::new(vec![condition])?);
    }
    let password = SeccompCondition::new(3, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, *PASSWORD)?;
    rules.insert(SYS_execve, vec![SeccompRule::new(vec![password])?]);
    rules.extend(also_allowed.iter().map(|&call| (call, Vec::new())));
    // ENOSYS makes libc and std fall back from `clone3` and `statx` to calls that we can inspect.
    let refuse = SeccompAction::Errno(ENOSYS as u32);
    SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?
        .try_into()
}

pub fn is_available() -> bool {
    // SAFETY: the kernel rejects the null filter, with EFAULT only if it knows filters at all.
    unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, std::ptr::null::<sock_fprog>()) };
    io::Error::last_os_error().raw_os_error() == Some(EFAULT) && PROGRAM.is_some()
}

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(linkage: &Linkage) -> Option<Self> {
        let program = if linkage.has_search_path { &SEARCHING_PROGRAM } else { &PROGRAM };
        Option::clone(program).map(Self)
    }

    /// Forbids nothing, but stops the child for its tracer.
    pub fn stopping_at_mmap() -> io::Result<Self> {
        let compile = || {
            let (rules, arch) =
                ([(SYS_mmap, Vec::new())].into(), std::env::consts::ARCH.try_into()?);
            SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Trace(0), arch)?
                .try_into()
        };
        compile().map(Self).map_err(io::Error::other)
    }

    pub fn enter(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
            instruction.k = std::process::id();
        }
        let program = sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr().cast() };
        // SAFETY: `program` points at `len` instructions in the kernel's layout.
        super::os::checked(unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) })
            .map(drop)
    }
}
