//! Linkers unlike this machine's, imitated by scripts around its own `cc`.
#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::fixture::{Fixture, Run, answer, compiler};

/// The puzzle `double`, with a C toolchain of its own in `gcc/`.
struct WithLinker(Fixture);

impl WithLinker {
    /// `script` changes the arguments; in it, `$P` is the toolchain's prefix.
    fn running(script: &str) -> Self {
        let fixture = Fixture::double_up_to(30);
        let (cc, prefix) = (which::which("cc").unwrap(), fixture.path("gcc"));
        fixture.write(
            "gcc/bin/cc",
            format!("#!/bin/sh\nP={prefix:?}\n{script}\nexec {cc:?} \"$@\"\n"),
        );
        fs::set_permissions(prefix.join("bin/cc"), Permissions::from_mode(0o755)).unwrap();
        Self(fixture)
    }

    /// Builds an empty C file as `path`, an object or a library according to `kind`.
    fn having(self, path: &str, kind: &str) -> Self {
        self.0.write(path, "");
        let mut cc = Command::new("cc");
        Run::of(cc.args([kind, "-xc", "/dev/null", "-o"]).arg(self.0.path(path))).exits(0);
        self
    }

    fn golf(&self, args: &[&str]) -> Run {
        let path =
            format!("{}:{}", self.0.path("gcc/bin").display(), std::env::var("PATH").unwrap());
        Run::of(self.0.command(args).env("PATH", path))
    }

    #[track_caller]
    fn proves_in_a_batch(&self) {
        let proof = self.golf(&["prove", "--json"]).exits(0).solution("reference");
        assert_eq!((&proof["complete"], proof["notes"].to_string()), (&true.into(), "[]".into()));
    }
}

#[test]
fn a_linker_may_keep_its_files_in_a_sysroot() {
    WithLinker::running(r#"set -- "$@" "$P/x86_64-own-linux-gnu/sysroot/usr/lib/start.o""#)
        .having("gcc/x86_64-own-linux-gnu/sysroot/usr/lib/start.o", "-c")
        .proves_in_a_batch();
}

#[test]
fn libraries_are_found_in_each_folder_of_a_search_path() {
    // The loader misses in the first folder before it needs it.
    let folders = r#"-L"$P/lib/a" -L"$P/lib/b" -Wl,-rpath,"$P/lib/a:$P/lib/b""#;
    WithLinker::running(&format!(r#"set -- "$@" {folders} -Wl,--no-as-needed,-Bdynamic -lb -la"#))
        .having("gcc/lib/a/liba.so", "-shared")
        .having("gcc/lib/b/libb.so", "-shared")
        .proves_in_a_batch();
}

#[test]
fn a_linker_that_the_sandbox_stops_is_told_from_a_broken_one() {
    let linker = WithLinker::running(r#"set -- "$@" "$P/odd/start.o""#);
    linker.golf(&["check"]).exits(2).says(&["check that `cc` works"]);
    linker
        .having("gcc/odd/start.o", "-c")
        .golf(&["check"])
        .exits(2)
        .says(&["GOLF_DISABLE=landlock"]);
}

#[test]
fn static_linking_costs_the_batch_and_no_answer_is_blamed() {
    let linker = WithLinker::running(
        r#"for a; do shift; case $a in
            -pie) a=-static-pie ;; -lgcc_s) a=-lgcc_eh ;; -Wl,-Bdynamic) continue ;;
        esac; set -- "$@" "$a"; done"#,
    );
    linker.0.solution("double/a", &answer("n+n"));
    let report = linker.golf(&["prove"]).exits(0).says(&["all 30 inputs", "this toolchain"]).stdout;
    assert_eq!(report.matches("linked statically").count(), 1, "{report}");
}

#[test]
fn every_report_names_the_compiler() {
    let fixture = Fixture::double();
    fixture.solution("double/a", &answer("n*2"));
    for command in ["check", "scores"] {
        fixture.golf(&[command]).says(&[&compiler()]);
        assert_eq!(fixture.golf(&[command, "--json"]).json()["compiler"], compiler());
    }
    fixture.golf(&["scores", "--markdown"]).says(&[&compiler()]);
}

#[test]
fn stdin_can_be_opened_as_musl_opens_it() {
    let open = r#"{unsafe extern "C"{fn syscall(n:i64,...)->i64;}unsafe{syscall(2,c"/dev/stdin".as_ptr(),0)}}"#;
    let fixture = Fixture::double();
    fixture.solution("double/a", &answer(&format!("n*2+({open}<0) as u64")));
    fixture.golf(&["check"]).exits(0);
}
