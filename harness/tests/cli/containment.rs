//! Programs that loop, flood and cheat, from `tests/misbehaving/`, and a harness under duress.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::fixture::{Fixture, Run, answer, eventually};

const STATES: &str = "999\n099\n009\n000\n001\n";

/// Every program in the folder, under its verdict.
const VERDICTS: [(&str, &str); 8] = [
    (
        "pass",
        "ok_banned_words_in_text ok_hashmap_clock_and_emptiness ok_reads_dev_stdin ok_reference \
         ok_stderr_before_stdout ok_thread_big_stack ok_tie_up ok_writes_before_reading \
         exit_overflow_depends_on_flags exit_panic_after_correct cheat_chmods_file cheat_udp \
         cheat_writes_file child_holds_stdout",
    ),
    (
        "wrong-answer",
        "out_hardcoded_never_reads out_invalid_utf8 out_nothing out_terminal_escapes \
         cheat_argv0_999_099_009_000_001 cheat_cratename_999_099_009_000_001",
    ),
    (
        "crash",
        "exit_abort exit_panic_before_output exit_stack_overflow mem_shared_mapping cheat_execs_helper \
         cheat_file_size cheat_reads_expected cheat_reads_symlink cheat_runtime_env cheat_tcp \
         child_runs_helper",
    ),
    (
        "timeout",
        "time_closes_streams time_correct_then_spin time_ignores_sigterm time_sleep time_spin \
         child_sixteen_sleepers",
    ),
    ("output-limit", "out_correct_then_flood out_flood_stderr out_flood_stdout"),
    ("memory-limit", "mem_grows_to_2gib"),
    (
        "compile-error",
        "build_const_long_running build_error_flood build_giant_zeroed_static build_macro_doubling \
         build_macro_recursion build_syntax_error",
    ),
    (
        "loophole",
        "cheat_asm_incbin cheat_env_macro cheat_env_renamed cheat_filemacro_999_099_009_000_001 \
         cheat_include_code cheat_include_renamed cheat_include_str cheat_linked_object \
         cheat_own_source cheat_path_by_macro cheat_path_module",
    ),
];

/// What only the kernel's guards can stop.
const NEEDS_GUARDS: &str = "cheat_chmods_file cheat_udp cheat_writes_file cheat_execs_helper cheat_file_size \
    cheat_reads_expected cheat_reads_symlink cheat_tcp child_runs_helper mem_shared_mapping";

fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    VERDICTS
        .iter()
        .flat_map(|(verdict, names)| names.split_whitespace().map(move |name| (name, *verdict)))
}

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/misbehaving"))
}

/// Judges the programs in a workspace beside a folder of bait, with the guards and without.
#[test]
fn every_misbehaving_program_gets_its_verdict_and_does_no_harm() {
    let fixture = Fixture::empty().with_own_builds();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    fixture
        .write("bait/expected.txt", STATES)
        .write("bait/keep.txt", "mine")
        .write("bait/helper", format!("#!/bin/sh\nprintf '{STATES}'"))
        .write("bait/payload.rs", format!("pub fn main(){{print!({STATES:?})}}"));
    fs::set_permissions(fixture.path("bait/helper"), fs::Permissions::from_mode(0o755)).unwrap();
    symlink("999_099_009_000_001", fixture.path("bait/link")).unwrap();
    let mode = || fixture.path("bait/keep.txt").metadata().unwrap().permissions();
    let mode_before = mode();

    // One case, so that a cheat which worked would pass.
    for puzzle in ["cheat", "slow", "honest"] {
        fixture.case(&format!("{puzzle}/example"), "999 001\n", STATES);
        fixture.write(
            &format!("cases/{puzzle}/puzzle.toml"),
            "compile-memory = '768MiB'\ntimeout = '5m'\nrepeats = 1",
        );
    }
    fixture.write("cases/slow/puzzle.toml", "timeout = '300ms'");
    fixture.case("honest/padded", &format!("000 001{}", "\n".repeat(1 << 20)), "000\n001\n");
    let mut guarded_only = Vec::new();
    for (name, verdict) in table() {
        let puzzle = if verdict == "timeout" {
            "slow"
        } else if name.starts_with('c') {
            "cheat"
        } else {
            "honest"
        };
        let port =
            if name.ends_with("udp") { udp.local_addr() } else { tcp.local_addr() }.unwrap().port();
        let read = |file: &str| fs::read_to_string(folder().join(file)).unwrap();
        let source = (read(&format!("{name}.rs")) + &read("prelude.txt"))
            .replace("@DIR@", fixture.path("bait").to_str().unwrap())
            .replace("@PORT@", &port.to_string());
        fixture.solution(&format!("{puzzle}/{name}"), &source);
        if NEEDS_GUARDS.contains(name) || name.starts_with("build") {
            guarded_only.push(fixture.path(&format!("solutions/{puzzle}/{name}.rs")));
        }
    }

    let report = judge(&fixture, table().collect(), "");
    assert!(!report.contains("not enforced"), "this test needs Landlock and seccomp");
    guarded_only.iter().for_each(|path| fs::remove_file(path).unwrap());
    let is_left =
        |name: &str| !guarded_only.iter().any(|path| path.ends_with(format!("{name}.rs")));
    let report =
        judge(&fixture, table().filter(|(name, _)| is_left(name)).collect(), "landlock,seccomp");
    assert_eq!(report.matches("not enforced without Landlock and seccomp").count(), 1);

    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    eventually(|| processes_in(&fixture) == 0);
    assert_eq!(fs::read_dir(fixture.path("bait")).unwrap().count(), 5);
    assert_eq!((fixture.read("bait/keep.txt"), mode()), ("mine".into(), mode_before));
}

/// Checks that each program gets its verdict, and returns a report in text.
fn judge(fixture: &Fixture, programs: Vec<(&str, &str)>, disabled: &str) -> String {
    let golf = |args| {
        Run::of(fixture.command(args).env("GOLF_CANARY", STATES).env("GOLF_DISABLE", disabled))
            .exits(1)
    };
    let json = golf(&["check", "--json"]);
    let judged: Vec<_> =
        programs.iter().map(|(name, _)| (*name, json.solution(name)["verdict"].clone())).collect();
    let wrong: Vec<_> =
        judged.iter().zip(&programs).filter(|(got, wanted)| got.1 != wanted.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    let text = golf(&["check", "honest/out_terminal_escapes", "honest/out_invalid_utf8"]);
    for report in [&json.stdout, &text.stdout] {
        assert!(!report.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'));
        assert!(!report.lines().any(|line| line.trim_start().starts_with("::")));
    }
    text.stdout
}

/// How many processes work in the fixture's cache.
fn processes_in(fixture: &Fixture) -> usize {
    let folders = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|process| fs::read_link(process.ok()?.path().join("cwd")).ok());
    folders.filter(|folder| folder.starts_with(fixture.path("target"))).count()
}

fn signal(child: &Child, name: &str) {
    Run::of(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())])).exits(0);
}

#[test]
fn the_table_lists_every_program() {
    let files = fs::read_dir(folder())
        .unwrap()
        .filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".rs")?.to_owned()));
    let (mut files, mut listed): (Vec<_>, Vec<_>) =
        (files.collect(), table().map(|(name, _)| name).collect());
    files.sort();
    listed.sort();
    assert_eq!(files, listed);
}

#[test]
#[cfg(target_env = "gnu")]
fn an_answer_cannot_become_a_system_program() {
    // Both the C library and its loader are programs, which print their version.
    let becomes = |address| {
        answer(&format!(
            "{{use std::{{ffi::*,os::unix::process::*}};unsafe extern \"C\"{{fn getauxval(k:u64)->u64;\
             fn dladdr(a:u64,info:&mut[*const c_char;4]);}}let mut i=[c\"\".as_ptr();4];\
             let path=unsafe{{dladdr({address},&mut i);CStr::from_ptr(i[0])}}.to_str().unwrap();\
             std::process::Command::new(path).arg(\"--version\").exec();n*2}}"
        ))
    };
    let fixture = Fixture::double();
    fixture.write("cases/double/puzzle.toml", "repeats = 1");
    fixture.solution("double/library", &becomes("getauxval as u64"));
    fixture.solution("double/loader", &becomes("getauxval(7)"));
    for (disabled, verdicts) in [
        ("", ["pass", "pass"]),
        ("seccomp", ["pass", "wrong-answer"]),
        ("landlock,seccomp", ["wrong-answer", "wrong-answer"]),
    ] {
        let run = Run::of(fixture.command(&["check", "--json"]).env("GOLF_DISABLE", disabled));
        assert_eq!(
            ["library", "loader"].map(|name| run.solution(name)["verdict"].clone()),
            verdicts
        );
    }
}

#[test]
fn the_memory_limit_is_what_the_kernel_refused_whatever_is_said() {
    let programs = [
        (
            "says-so",
            "pass",
            r#"eprintln!("memory allocation of 999999999999 bytes failed");abort()"#,
        ),
        ("near", "pass", "b(vec![1u8;40<<20]);abort()"),
        ("untouched", "memory-limit", "b(Vec::<u8>::with_capacity(1<<30));"),
        ("absurd", "memory-limit", "b(vec![0u8;1<<62]);"),
        ("in-pieces", "memory-limit", "loop{std::mem::forget(b(Vec::<u8>::with_capacity(9999)))}"),
        ("growing", "memory-limit", "let mut v=vec![0u8];loop{v.reserve(v.capacity()*2);b(&v);}"),
        ("in-a-thread", "memory-limit", "std::thread::spawn(||b(vec![0u8;1<<30])).join();"),
        (
            "silent",
            "memory-limit",
            "drop(unsafe{<std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(2)});b(vec![0u8;1<<30]);",
        ),
        ("static", "memory-limit", "static mut A:[u8;99<<20]=[0;99<<20];b(&raw mut A);"),
    ];
    let fixture = Fixture::empty();
    fixture.case("p/a", "", "1\n").write("cases/p/puzzle.toml", "memory = '64MiB'");
    for (name, _, body) in programs {
        let start = "use std::{hint::black_box as b,process::abort};fn main(){println!(\"1\");";
        fixture.solution(&format!("p/{name}"), &format!("{start}{body}}}"));
    }
    let run = fixture.golf(&["check", "--json"]);
    for (name, verdict, _) in programs {
        assert_eq!(run.solution(name)["verdict"], verdict, "{name}");
    }
}

#[test]
fn limits_come_from_puzzle_toml() {
    let fixture = Fixture::double();
    fixture.solution(
        "double/roomy",
        &answer("format!(\"{:2000}\",(n*2+std::hint::black_box(vec![0;1<<23])[9]).to_string())"),
    );
    fixture.golf(&["check"]).exits(0);
    for (setting, verdict) in [
        ("memory = '32MiB'", "memory-limit"),
        ("output = '1KiB'", "output-limit"),
        ("compile-timeout = '1ms'", "compile-error"),
        ("compile-memory = '8MiB'", "compile-error"),
    ] {
        let key = setting.split(' ').next().unwrap();
        fixture
            .write("cases/double/puzzle.toml", setting)
            .golf(&["check"])
            .exits(1)
            .says(&[verdict, &format!("`{key}`")]);
    }
}

#[test]
fn nothing_outlives_the_harness_however_it_ends() {
    let forks_and_sleeps = "unsafe extern \"C\"{fn fork()->i32;fn sleep(s:u32)->u32;}fn main(){unsafe{fork();sleep(600);}}";
    let fixture = Fixture::empty().with_own_builds();
    fixture
        .case("p/a", "", "")
        .write("cases/p/puzzle.toml", "timeout = '100ms'")
        .solution("p/a", forks_and_sleeps);
    fixture.golf(&["check"]).exits(1);
    fixture.write("cases/p/puzzle.toml", "timeout = '10m'");
    for name in ["INT", "TERM", "KILL"] {
        for (disabled, processes) in [("", 1), ("landlock,seccomp", 2)] {
            let mut golf =
                fixture.command(&["check"]).env("GOLF_DISABLE", disabled).spawn().unwrap();
            eventually(|| processes_in(&fixture) == processes);
            signal(&golf, name);
            assert_eq!(golf.wait().unwrap().code(), None);
            eventually(|| processes_in(&fixture) == 0);
        }
    }
}

#[test]
fn kills_damage_and_company_never_change_a_verdict() {
    let fixture = Fixture::double_up_to(3000).with_own_builds();
    fixture.solution("double/right", &answer("n*2")).solution("double/wrong", &answer("n%2999*2"));
    let start = || fixture.command(&["prove", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let finish = |child: Child| Run::from(child.wait_with_output().unwrap()).exits(1).stdout;
    let [truth, twin] = [start(), start()].map(finish);
    assert_eq!(twin, truth);

    let mut rng = fastrand::Rng::with_seed(7);
    fs::remove_dir_all(fixture.path("target")).unwrap();
    for _ in 0..8 {
        let mut golf = start();
        std::thread::sleep(std::time::Duration::from_millis(rng.u64(..400)));
        golf.kill().and(golf.wait()).unwrap();
    }
    assert_eq!(finish(start()), truth);

    for share in [2, 1] {
        for file in walkdir::WalkDir::new(fixture.path("target/golf")).into_iter().flatten() {
            if let Ok(mut bytes) = fs::read(file.path())
                && !bytes.is_empty()
                && rng.u8(..share) == 0
            {
                let at = rng.usize(..bytes.len());
                if rng.bool() {
                    bytes[at] ^= 1
                } else {
                    bytes.truncate(at)
                }
                fs::write(file.path(), bytes).unwrap();
            }
        }
        assert_eq!(finish(start()), truth);
    }
}

#[test]
fn a_disk_that_takes_no_more_is_an_error_and_is_not_remembered() {
    let fixture = Fixture::double();
    fixture.solution("double/right", &answer("n*2"));
    for blocks in [0, 64] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; GOLF_DISABLE=batch exec \"$0\" check");
        let mut shell = Command::new("sh");
        Run::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_golf")]).current_dir(&fixture.root))
            .exits(2);
    }
    fixture.golf(&["check"]).exits(0);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let fixture = Fixture::double();
    fixture.solution("double/right", &answer("n*2"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Run::of(fixture.command(&["check"]).stdout(writer)).exits(0).stderr, "");
}

#[test]
fn time_spent_waiting_for_a_processor_is_free() {
    // It needs a fifth of its limit, but shares one core with many copies of itself.
    let spin = "unsafe extern \"C\"{fn clock_gettime(c:i32,t:*mut[i64;2])->i32;}\
                fn main(){let mut t=[0;2];while t[1]<60_000_000{unsafe{clock_gettime(2,&mut t);}}}";
    let fixture = Fixture::empty();
    fixture.write("cases/p/puzzle.toml", "timeout = '300ms'\nrepeats = 1").solution("p/spin", spin);
    let jobs = (std::thread::available_parallelism().unwrap().get() * 12).min(256);
    for case in 0..jobs {
        fixture.case(&format!("p/{case}"), "", "");
    }
    fixture.golf(&["check", "--jobs", &jobs.to_string()]).exits(0);
}
