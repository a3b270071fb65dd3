//! Throwaway workspaces, and the real binary run on them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::transcript::{self, Transcript};

/// A right answer to the puzzle `double`, with `body` in place of `n*2`.
pub fn answer(body: &str) -> String {
    format!(
        "fn main(){{let n:u64=std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\
         println!(\"{{}}\",{body})}}"
    )
}

pub struct Fixture {
    _folder: TempDir,
    _transcript: Transcript,
    pub root: PathBuf,
    shares_builds: bool,
}

pub struct Run {
    /// Its arguments, as a transcript shows them.
    pub command: String,
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Fixture {
    /// An empty workspace, with a space in its path.
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("my golf");
        for top in ["cases", "solutions"] {
            fs::create_dir_all(root.join(top)).unwrap();
        }
        Self { _folder: folder, _transcript: Transcript::open(), root, shares_builds: true }
    }

    /// A copy of a workspace under `tests/`.
    pub fn copy_of(folder: &str) -> Self {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
        let fixture = Self::empty();
        for file in walkdir::WalkDir::new(&stored).into_iter().map(Result::unwrap) {
            if file.file_type().is_file() {
                let below = file.path().strip_prefix(&stored).unwrap();
                fixture.write(below.to_str().unwrap(), fs::read(file.path()).unwrap());
            }
        }
        fixture
    }

    /// For a test of building itself. Others share their built programs, but never their results.
    pub fn with_own_builds(self) -> Self {
        Self { shares_builds: false, ..self }
    }

    /// The puzzle `double`: print twice the number. It has two cases and no solution.
    pub fn double() -> Self {
        let fixture = Self::empty();
        fixture.case("double/one", "1\n", "2\n").case("double/two", "21\n", "42\n");
        fixture
    }

    /// As [`Self::double`], with a reference and the domain `0..size`.
    pub fn double_up_to(size: u64) -> Self {
        let fixture = Self::double();
        fixture.solution("double/reference", &answer("n*2")).write(
            "cases/double/domain.rs",
            format!("pub fn inputs()->impl Iterator<Item=String>{{(0..{size}u64).map(|n|format!(\"{{n}}\\n\"))}}"),
        );
        fixture
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn case(&self, name: &str, input: &str, output: &str) -> &Self {
        self.write(&format!("cases/{name}.in"), input).write(&format!("cases/{name}.out"), output)
    }

    pub fn solution(&self, name: &str, source: &str) -> &Self {
        self.write(&format!("solutions/{name}.rs"), source)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = golf_in(&self.root, args);
        if !self.shares_builds {
            command.env_remove("GOLF_BUILDS");
        }
        command
    }

    pub fn golf(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    pub fn golf_with_stdin(&self, args: &[&str], stdin: &str) -> Run {
        let mut command = self.command(args);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A command that refuses its arguments never reads.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        Run { command: args.join(" "), ..child.wait_with_output().unwrap().into() }
    }

    /// Commits everything, making a repository first if need be.
    pub fn commit(&self, message: &str) -> &Self {
        let who = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ];
        for args in [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", message]] {
            Run::of(Command::new("git").current_dir(&self.root).args(who).args(args)).exits(0);
        }
        self
    }
}

pub fn golf_in(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_golf"));
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
    command.env("GOLF_BUILDS", Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds"));
    command.env("PATH", &*PATH);
    command
}

/// With a `rustc` first that knows its sysroot and its version by heart: the compiler takes longer
/// to say them than most commands run. Programs are still built by the one in that sysroot.
static PATH: LazyLock<String> = LazyLock::new(|| {
    let [sysroot, version] = ["--print=sysroot", "-vV"]
        .map(|question| Run::of(Command::new("rustc").arg(question)).exits(0).stdout);
    let (sysroot, folder) = (sysroot.trim(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("bin"));
    let script = format!(
        "#!/bin/sh\ncase $* in\n--print=sysroot) echo '{sysroot}' ;;\n-vV) echo '{version}' ;;\n\
         *) exec '{sysroot}/bin/rustc' \"$@\" ;;\nesac\n"
    );
    // By another process: a file that this one had open as it forked could not be run.
    let install = r#"mkdir -p "$1" && cd "$1" && printf %s "$2" >$$ && chmod +x $$ && mv $$ rustc"#;
    Run::of(Command::new("sh").args(["-c", install, "sh"]).arg(&folder).arg(script)).exits(0);
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
});

/// The version of the `rustc` that judges.
pub fn compiler() -> String {
    Run::of(Command::new("rustc").arg("--version")).exits(0).stdout.trim().into()
}

/// The root of this repository, which is a workspace too.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Waits for something that must happen, with a deadline that only a hang would reach.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let args = Vec::from_iter(command.get_args().map(|arg| arg.to_string_lossy())).join(" ");
        Self { command: args, ..command.output().unwrap().into() }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Adds all that it printed to the test's snapshot.
    pub fn recorded(self) -> Self {
        transcript::record(&self);
        self
    }

    /// Asserts that each of `parts` is on stdout or stderr, where the whole varies between runs.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        for part in parts {
            assert!(all.contains(part), "{part:?} is not in:\n{all}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// One solution's part of the JSON.
    #[track_caller]
    pub fn solution(&self, name: &str) -> Value {
        let json = self.json();
        let puzzles = json["puzzles"].as_array().unwrap();
        let mut solutions =
            puzzles.iter().flat_map(|puzzle| puzzle["solutions"].as_array().unwrap());
        let found = solutions.find(|solution| solution["name"] == name);
        found.unwrap_or_else(|| panic!("no {name} in {json:#}")).clone()
    }
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            command: String::new(),
            status: status.code(),
            stdout: text(stdout),
            stderr: text(stderr),
        }
    }
}
