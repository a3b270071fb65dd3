//! The readable code that Cargo does not see, and the code in the docs.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::fixture::{Run, repository};

/// Builds `source` with our flags and runs it.
fn build_and_run(source: &Path, flags: &[&str]) -> Run {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("program");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "-Awarnings", "--crate-name=main"]).args(flags);
    Run::of(rustc.arg(source).arg("-o").arg(&program)).exits(0);
    Run::of(&mut Command::new(program))
}

#[test]
fn references_and_puzzle_code_pass_their_own_tests() {
    let walk =
        |top| walkdir::WalkDir::new(repository().join(top)).max_depth(2).into_iter().flatten();
    let code =
        walk("cases").filter(|file| file.path().extension().is_some_and(|ending| ending == "rs"));
    let files: Vec<_> =
        code.chain(walk("solutions").filter(|file| file.file_name() == "reference.rs")).collect();
    assert!(!files.is_empty());
    for file in files {
        build_and_run(file.path(), &["--test"]).exits(0);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
fn the_batch_runtime_passes_its_own_tests() {
    let run =
        build_and_run(&repository().join("harness/judge/runtime/lib.rs"), &["--test"]).exits(0);
    assert!(!run.stdout.contains(" 0 passed"));
}

/// Each snippet is statements, with the output that its `// prints` comment gives.
#[test]
fn every_snippet_in_the_golfing_guide_does_what_it_says() {
    let guide = fs::read_to_string(repository().join("docs/golfing.md")).unwrap();
    let snippets: Vec<&str> =
        guide.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!snippets.is_empty());
    let fixture = crate::fixture::Fixture::empty();
    for (number, snippet) in snippets.iter().enumerate() {
        let note = |label| snippet.lines().find_map(|line| line.strip_prefix(label));
        let printed = note("// prints ").unwrap_or_else(|| panic!("no `// prints` in:\n{snippet}"));
        let name = format!("snippet-{number}");
        fixture.case(&format!("{name}/a"), note("// given ").unwrap_or_default(), printed);
        fixture.write(&format!("cases/{name}/puzzle.toml"), "compare = 'tokens'");
        fixture.solution(&format!("{name}/code"), &format!("fn main(){{\n{snippet}}}"));
    }
    fixture.golf(&["check"]).exits(0);
}
