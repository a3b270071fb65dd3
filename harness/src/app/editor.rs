//! What rust-analyzer needs to know of a workspace, in which each file is a crate of its own.

use anyhow::{Context, Result};
use golf_judge::build::Toolchain;
use golf_judge::process::run_tool;
use golf_judge::workspace::{CompilerFlags, Puzzle, Selected, Workspace};
use serde_json::{Value, json};

/// A file that is whole Rust by itself. A golfed function is not.
struct Crate<'a> {
    /// From the workspace's root.
    path: &'a str,
    is_program: bool,
    flags: CompilerFlags,
}

fn crates(puzzle: &Puzzle) -> impl Iterator<Item = Crate<'_>> {
    let code = [&puzzle.domain, &puzzle.random, &puzzle.judge].into_iter().flatten();
    let code = code.map(|code| Crate {
        path: &code.path,
        is_program: false,
        flags: CompilerFlags::default(),
    });
    let solutions = puzzle.solutions.iter().chain(&puzzle.known_wrong.programs);
    code.chain(solutions.filter_map(|solution| {
        let (is_program, is_reference) =
            (solution.form.function.is_none(), solution.is_reference());
        let flags = if is_reference { CompilerFlags::default() } else { puzzle.config.flags(None) };
        (is_program || is_reference).then_some(Crate { path: &solution.path, is_program, flags })
    }))
}

/// The reply that `workspace.discoverConfig` expects of its command.
pub fn project(workspace: &Workspace) -> Result<Value> {
    let (root, selection) = (workspace.root(), workspace.select(&[]));
    let described = |Crate { path, is_program, flags }| {
        json!({
            "root_module": root.join(path),
            "edition": flags.edition(),
            "deps": [],
            "cfg": ["test"],
            "build": {
                "label": path,
                "build_file": root.join(path).with_file_name("puzzle.toml"),
                "target_kind": if is_program { "bin" } else { "lib" },
            },
        })
    };
    let all = selection.puzzles.iter().flat_map(|Selected { puzzle, .. }| crates(puzzle));
    let check = json!({
        "kind": "flycheck",
        "program": std::env::current_exe()?,
        "args": ["editor", "--errors", "{label}"],
        "cwd": root,
    });
    let rustc = Toolchain::find()?.rustc;
    let sysroot = rustc.ancestors().nth(2).unwrap_or(&rustc);
    let project = json!({
        "sysroot": sysroot,
        "sysroot_src": sysroot.join("lib/rustlib/src/rust/library"),
        "crates": Vec::from_iter(all.map(described)),
        "runnables": [check],
    });
    Ok(json!({"kind": "finished", "buildfile": root.join("cases"), "project": project}))
}

/// rustc's errors in one of those files, as lines of JSON.
pub fn errors(workspace: &Workspace, path: &str) -> Result<Vec<u8>> {
    let selection = workspace.select(&Vec::from_iter(path.split('/').nth(1).map(String::from)));
    let found =
        selection.puzzles.iter().flat_map(|it| crates(&it.puzzle)).find(|it| it.path == path);
    let Crate { is_program, flags, .. } = found
        .with_context(|| format!("{path}: it is no program, reference, generator or judge"))?;
    let file = workspace.root().join(path).to_string_lossy().into_owned();
    let kind = if is_program { "--crate-type=bin" } else { "--crate-type=lib" };
    let args = [
        &file,
        kind,
        "--crate-name=main",
        "--emit=metadata=-",
        "--error-format=json",
        "-Awarnings",
    ];
    let scratch =
        tempfile::TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    let (rustc, args) = (Toolchain::find()?.rustc, [&args[..], &flags.args()].concat());
    Ok(run_tool(&rustc, &args, b"", scratch.path())?.stderr)
}
