//! Scratch workspaces, and commands timed in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const GOLF: &str = env!("CARGO_BIN_EXE_golf");

pub struct Lab(TempDir);

pub struct Measured {
    pub seconds: f64,
    /// The peak of the command's own process, without its children. Zero where there is no `/proc`.
    pub mebibytes: f64,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Lab {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A fresh clone of this repository, at `commit`.
    pub fn checkout(commit: &str) -> Result<Self, String> {
        let lab = Self::empty();
        let clone = ["clone", "--quiet", repository().to_str().unwrap(), "."];
        for args in [&clone[..], &["checkout", "--quiet", commit]] {
            measure_any(&mut lab.command("git", args), |status| status == Some(0))?;
        }
        Ok(lab)
    }

    /// A copy of this repository's puzzles.
    pub fn shipped() -> Self {
        let lab = Self::empty();
        for top in ["cases", "solutions"] {
            let files = walkdir::WalkDir::new(repository().join(top)).into_iter().flatten();
            for file in files.filter(|file| file.file_type().is_file()) {
                lab.write(
                    file.path().strip_prefix(repository()).unwrap(),
                    fs::read(file.path()).unwrap(),
                );
            }
        }
        lab
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn names_in(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().flatten();
        let mut names: Vec<String> =
            entries.map(|e| e.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.0.path()).env_remove("RUST_BACKTRACE");
        // Cargo sets this for its own sake, and it slows the start of every other program.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn golf(&self, args: &[&str]) -> Measured {
        measure(&mut self.command(GOLF, args))
    }

    /// The report on the one answer that a command checks, and the seconds that it took.
    pub fn verdict(&self, args: &[&str]) -> (serde_json::Value, f64) {
        let run = measure_any(self.command(GOLF, args).arg("--json"), |status| status < Some(2));
        let run = run.unwrap_or_else(|output| panic!("{args:?} failed:\n{output}"));
        let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        (report["puzzles"][0]["solutions"][0].clone(), run.seconds)
    }

    /// A bike-lock puzzle of `cases` stored cases, with no reference and no judge. Its one answer,
    /// `modular`, is also built as `./answer`, and supplies the outputs.
    pub fn stored_bike_lock(cases: usize) -> Self {
        let lab = Self::empty();
        let source = "solutions/bike-lock/modular.rs";
        lab.write(source, fs::read(repository().join(source)).unwrap());
        measure(
            &mut lab
                .command("rustc", &["--edition=2024", "-O", "-Awarnings", source, "-o", "answer"]),
        );
        for case in 0..cases {
            let name = format!("cases/bike-lock/{case}");
            let locked = case * 7 % 1000;
            lab.write(
                format!("{name}.in"),
                format!("{locked:03} {:03}\n", (locked + 1 + case * 13 % 999) % 1000),
            );
            let input = fs::File::open(lab.path(format!("{name}.in"))).unwrap();
            lab.write(
                format!("{name}.out"),
                lab.command(lab.path("answer"), &[]).stdin(input).output().unwrap().stdout,
            );
        }
        lab
    }
}

/// `make`, without Cargo's variables for this benchmark: they would make an inner Cargo build again.
pub fn make_in(checkout: &Path) -> Command {
    let inherited = std::env::vars_os().filter(|(name, _)| {
        let name = name.to_string_lossy();
        !(name.starts_with("CARGO_PKG") || name.starts_with("CARGO_MANIFEST") || name == "OUT_DIR")
    });
    let mut make = Command::new("make");
    make.current_dir(checkout).env_clear().envs(inherited);
    make
}

/// Runs a command that must succeed.
pub fn measure(command: &mut Command) -> Measured {
    let measured = measure_any(command, |status| status == Some(0));
    measured.unwrap_or_else(|output| panic!("{command:?} failed:\n{output}"))
}

/// Runs a command; the error is its output, if its status is not one that `is_fine`.
pub fn measure_any(
    command: &mut Command,
    is_fine: fn(Option<i32>) -> bool,
) -> Result<Measured, String> {
    let started = Instant::now();
    let piped = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = piped.spawn().map_err(|error| error.to_string())?;
    let (status_file, has_ended) = (format!("/proc/{}/status", child.id()), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let peak = scope.spawn(|| {
            let mut peak = 0.0;
            while !has_ended.load(Ordering::Relaxed) {
                peak = peak_mebibytes(&status_file).unwrap_or(peak);
                std::thread::sleep(Duration::from_millis(10));
            }
            peak
        });
        let output = child.wait_with_output().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        has_ended.store(true, Ordering::Relaxed);
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if !is_fine(output.status.code()) {
            return Err(stdout + &stderr);
        }
        Ok(Measured { seconds, mebibytes: peak.join().unwrap(), stdout, stderr })
    })
}

fn peak_mebibytes(status_file: &str) -> Option<f64> {
    let status = fs::read_to_string(status_file).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

/// The processor time of the commands that `work` waits for, and its result.
pub fn processor_seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let so_far = || -> f64 {
        // SAFETY: all zeroes is a valid `rusage`, which the call fills in.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
            usage
        };
        [usage.ru_utime, usage.ru_stime]
            .iter()
            .map(|t| t.tv_sec as f64 + t.tv_usec as f64 / 1e6)
            .sum()
    };
    let (start, result) = (so_far(), work());
    (so_far() - start, result)
}

/// The run with the median time among `runs`.
pub fn median(runs: usize, run: impl FnMut() -> Measured) -> Measured {
    median_by(runs, run, |measured| measured.seconds)
}

/// The result with the median `size` among `runs`.
pub fn median_by<T>(runs: usize, run: impl FnMut() -> T, size: fn(&T) -> f64) -> T {
    let mut all: Vec<T> = std::iter::repeat_with(run).take(runs).collect();
    all.sort_by(|a, b| size(a).total_cmp(&size(b)));
    all.swap_remove(runs / 2)
}
