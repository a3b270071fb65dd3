//! Builds the batch runtime for embedding, and fingerprints the judge for its cache keys.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn main() {
    let mut fingerprint = DefaultHasher::new();
    // The lock file is in the workspace above, or here once packaged.
    let lock = if Path::new("Cargo.lock").exists() { "Cargo.lock" } else { "../../Cargo.lock" };
    // Once packaged, the lock file has the checksum of the comparison too.
    let paths = ["src", "runtime", "embedded", "build.rs", lock, "../compare/src"];
    for path in paths.into_iter().filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten() {
            fs::read(entry.path()).ok().hash(&mut fingerprint);
        }
    }
    println!("cargo::rustc-env=GOLF_FINGERPRINT={:x}", fingerprint.finish());

    let variable = |name| env::var(name).expect("cargo sets this for build scripts");
    let runtime = Path::new(&variable("OUT_DIR")).join("runtime.so");
    let target = variable("TARGET");
    if target == "x86_64-unknown-linux-gnu" {
        let status = Command::new(variable("RUSTC"))
            .args(["runtime/lib.rs", "--edition=2024", "--crate-type=cdylib", "--target", &target])
            .args(["-O", "-Cpanic=abort", "-Ccodegen-units=1", "-Cstrip=symbols", "-o"])
            .arg(runtime)
            .status();
        assert!(status.is_ok_and(|status| status.success()), "the batch runtime did not build");
    } else {
        // An empty runtime means that every input gets a fresh process.
        fs::write(runtime, b"").expect("OUT_DIR is writable");
    }
}
