//! `cargo install` gives a `golf` that works far from this checkout. These tests build the harness
//! three times, so only `make test-install` runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use tempfile::TempDir;

use crate::fixture::{Run, repository};

/// Shared by all the installs, so that the dependencies are built once.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("install")
}

fn cargo(folder: &Path, command: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).arg(command).arg("--target-dir").arg(target());
    cargo
}

/// Installs into a new folder.
fn install(source: &[String]) -> TempDir {
    // Every build leaves its binary at the same path, from which cargo then copies it.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let home = TempDir::new().unwrap();
    let mut install = cargo(home.path(), "install");
    // Optimising would take several times as long, and show no more about the packaging.
    install.arg("--debug").env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    install.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
    Run::of(install.args(source).arg("--root").arg(home.path())).exits(0);
    home
}

fn assert_works(home: &Path) {
    let golf = |args: &[&str]| {
        Run::of(Command::new(home.join("bin/golf")).current_dir(home).args(args)).exits(0)
    };
    golf(&["init", "mine"]);
    for file in [".editorconfig", ".gitattributes", ".gitignore", "solutions/rustfmt.toml"] {
        assert!(home.join("mine").join(file).is_file(), "{file} is missing");
    }
    golf(&["-C", "mine", "check"]).says(&["3 pass, 0 fail"]);
    let proof = golf(&["-C", "mine", "prove", "--rerun", "--json"]).solution("split");
    assert_eq!((&proof["generated"], &proof["complete"]), (&10_000.into(), &true.into()));
}

/// This installs the last commit, not the working tree.
#[test]
#[ignore = "slow: run `make test-install`"]
fn from_a_git_url() {
    let url = format!("file://{}", repository().display());
    for locked in [&["--locked".into()][..], &[]] {
        assert_works(install(&[&[format!("--git={url}")], locked].concat()).path());
    }
}

#[test]
#[ignore = "slow: run `make test-install`"]
fn from_the_packages() {
    let mut package = cargo(repository(), "package");
    Run::of(package.args(["--workspace", "--locked", "--allow-dirty", "--no-verify"])).exits(0);
    let unpacked = TempDir::new().unwrap();
    let unpack = |name: &str| {
        let name = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let archive = target().join(format!("package/{name}.crate"));
        Run::of(Command::new("tar").current_dir(&unpacked).arg("-xzf").arg(archive)).exits(0);
        unpacked.path().join(name)
    };
    // The libraries are in no registry.
    let patch = |name| format!("--config=patch.crates-io.{name}.path={:?}", unpack(name));
    let mut source =
        Vec::from(["golf-compare", "golf-expr", "golf-judge", "golf-shorten"].map(patch));
    source.push(format!("--path={}", unpack("golf-harness").display()));
    let home = install(&source);
    fs::remove_dir_all(&unpacked).unwrap();
    assert_works(home.path());
}
