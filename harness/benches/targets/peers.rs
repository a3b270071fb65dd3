//! The other ways to run stored cases, on a lab from [`Lab::stored_bike_lock`].

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use crate::lab::{Lab, Measured, measure, measure_any, median};

const OJ_VERSION: &str = "11.5.1";

pub fn shell_loop(lab: &Lab) -> Measured {
    let script = r#"for f in cases/bike-lock/*.in; do ./answer <"$f" | cmp -s - "${f%.in}.out" || exit 1; done"#;
    measure(&mut lab.command("bash", &["-c", script]))
}

/// `oj test` of online-judge-tools, installed under `target/` on first use.
pub fn oj_test(lab: &Lab) -> Result<Measured, &'static str> {
    let oj =
        install_oj().ok_or("`python3 -m venv` and pip could not install online-judge-tools")?;
    // A fresh answer in its cache keeps its look for updates out of the timing.
    let fresh =
        serde_json::json!({ "time": UNIX_EPOCH.elapsed().unwrap().as_secs(), "version": "0" });
    let answers =
        serde_json::json!({ "online-judge-tools": fresh, "online-judge-api-client": fresh });
    lab.write("xdg/online-judge-tools/pypi.json", answers.to_string());
    let mut command = lab.command(oj, &["test", "-c", "./answer", "-d", "cases/bike-lock"]);
    Ok(median(3, || measure(command.env("XDG_CACHE_HOME", lab.path("xdg")))))
}

fn install_oj() -> Option<PathBuf> {
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join("oj");
    let run = |command: &mut Command| measure_any(command, |status| status == Some(0)).ok();
    if !venv.join("bin/oj").exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
        let package = format!("online-judge-tools=={OJ_VERSION}");
        run(Command::new(venv.join("bin/pip")).args(["install", &package, "setuptools"]))?;
    }
    Some(venv.join("bin/oj"))
}
