//! `golf scores`: the three formats, the sites, and the comparison with a commit.

use std::fs;

use serde_json::{Value, json};

use crate::fixture::{Fixture, Run, answer, golf_in};

/// The words of the first line that holds `part`.
#[track_caller]
fn row(run: &Run, part: &str) -> String {
    let line = run.stdout.lines().find(|line| line.contains(part));
    let line = line.unwrap_or_else(|| panic!("no {part} in:\n{}", run.stdout));
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each change as its name, its kind and the two sizes.
fn changes(run: &Run) -> Value {
    let json = run.json();
    let changes = json["against"]["changes"].as_array().unwrap().iter();
    changes.map(|c| json!([c["name"], c["change"], c["before"], c["after"]])).collect()
}

#[test]
fn every_format_ranks_alike_and_a_failure_is_unranked() {
    let fixture = Fixture::double();
    fixture.solution("double/short", &answer("n*2")).solution("double/a|b", &answer("n+n+0"));
    fixture.solution("double/bad", &answer("n"));
    let size = answer("n*2").len();

    let terminal = fixture.golf(&["scores"]).exits(1).recorded();
    assert_eq!(row(&terminal, "a|b"), format!("2 a|b {} +2 2 cases", size + 2));
    assert_eq!(row(&terminal, "bad"), format!("✗ bad {} wrong-answer", size - 2));
    fixture.golf(&["scores", "--markdown"]).exits(1).says(&[
        &format!("| 1 | `short` | **{size}** |"),
        &format!(r"| 2 | `a\|b` | {} | +2 | 2 cases |", size + 2),
        "| ✗ | `bad` |",
    ]);
    let scores = fixture.golf(&["scores", "--json"]).exits(1).json();
    for (field, value) in fixture.golf(&["check", "--json"]).json().as_object().unwrap() {
        assert_eq!(&scores[field], value, "{field}");
    }
    fixture.golf(&["scores", "double/short"]).exits(0);
    fixture.golf(&["scores", "doubel"]).exits(2).recorded();
}

#[test]
fn characters_can_reverse_a_ranking() {
    let fixture = Fixture::double();
    fixture.solution("double/wide", &answer("n*2/*日本*/"));
    fixture.solution("double/narrow", &answer("n*2/*abc*/"));
    assert_eq!(fixture.golf(&["scores", "--json"]).solution("wide")["rank"], 2);
    let by_chars = fixture.golf(&["scores", "--json", "--chars"]).exits(0);
    assert_eq!(by_chars.solution("wide")["rank"], 1);
    assert_eq!(by_chars.json()["measure"], "chars");
}

#[test]
fn a_failure_on_another_site_matters_only_when_that_site_is_chosen() {
    let fixture = Fixture::double();
    fixture.solution("double/wraps", &answer("n-99+n+99"));
    fixture.solution("double/modern", &answer("[n,n].into_iter().map(|n:u64|n).sum::<u64>()"));
    let caveat = "local compiler with that site's flags";

    let all = fixture.golf(&["scores", "--all-sites"]).exits(0).says(&[caveat]);
    assert_eq!(row(&all, "rank"), "rank name bytes code.golf byte-heist ato");
    assert!(row(&all, "wraps").ends_with("pass crash crash"), "{}", all.stdout);
    assert!(row(&all, "modern").ends_with("pass pass compile-error"), "{}", all.stdout);
    let markdown = fixture.golf(&["scores", "--all-sites", "--markdown"]).exits(0);
    markdown.says(&["| pass | crash | crash |", caveat]);
    let json = fixture.golf(&["scores", "--all-sites", "--json"]).exits(0).json();
    assert_eq!(json["other_sites"][1]["site"], "ato");
    fixture.golf(&["scores", "--site", "byte-heist"]).exits(1).says(&["crash", caveat]);
}

#[test]
fn against_lists_what_is_new_shorter_longer_and_gone() {
    let fixture = Fixture::double();
    let (short, long) = (answer("n*2"), answer("n+n+0"));
    for (name, source) in [("falls", &long), ("grows", &short), ("leaves", &short)] {
        fixture.solution(&format!("double/{name}"), source);
    }
    fixture.solution("double/resaved", &format!("\u{feff}//\r\n{short}\r\n"));
    fixture.solution("double/lone-cr", &format!("{short}\r"));
    std::os::unix::fs::symlink("lone-cr.rs", fixture.path("solutions/double/link.rs")).unwrap();
    fixture.solution("dropped/empty", "").commit("before");
    fixture.solution("double/falls", &short).solution("double/grows", &long);
    fixture.solution("double/joins", &short).solution("double/resaved", &format!("//\n{short}"));
    fs::remove_file(fixture.path("solutions/double/leaves.rs")).unwrap();
    fs::remove_dir_all(fixture.path("solutions/dropped")).unwrap();

    let (short, long) = (short.len(), long.len());
    let falls = json!(["falls", "shorter", long, short]);
    assert_eq!(
        changes(&fixture.golf(&["scores", "--against", "HEAD", "--json"]).exits(0)),
        json!([
            falls,
            ["grows", "longer", short, long],
            ["joins", "new", null, short],
            ["leaves", "gone", short, null],
            ["empty", "gone", 0, null],
        ])
    );
    let one = fixture.golf(&["scores", "double/falls", "--against", "HEAD", "--json"]);
    assert_eq!(changes(&one), json!([falls]));
    let terminal = fixture.golf(&["scores", "--against", "HEAD"]);
    assert_eq!(
        row(&terminal, "double/falls"),
        format!("double/falls {long} {short} 2 shorter pass")
    );
    (fixture.golf(&["scores", "--against", "HEAD", "--markdown"]))
        .says(&[&format!("| `double/leaves` | {short} |  | gone |")]);
    fixture.commit("after").golf(&["scores", "--against", "HEAD"]).says(&["no score changed"]);
}

#[test]
fn against_works_in_a_subfolder_of_the_repository() {
    let fixture = Fixture::empty();
    fixture.write("inner/cases/double/a.in", "1\n").write("inner/cases/double/a.out", "2\n");
    fixture.solution("double/outer", "").write("inner/solutions/double/a.rs", answer("n+n+0"));
    fixture.commit("before").write("inner/solutions/double/a.rs", answer("n*2"));
    let args = ["scores", "--against", "HEAD", "--json"];
    let run = Run::of(&mut golf_in(&fixture.path("inner/cases"), &args)).exits(0);
    let size = answer("n*2").len();
    assert_eq!(changes(&run), json!([["a", "shorter", size + 2, size]]));
}

#[test]
fn against_needs_a_repository_and_a_commit() {
    let fixture = Fixture::double();
    fixture.solution("double/a", &answer("n*2"));
    fixture.golf(&["scores", "--against", "HEAD"]).exits(2).recorded();
    fixture.commit("first");
    for reference in ["nowhere", "--output=oops", "HEAD:cases", "^HEAD", ""] {
        let run = fixture.golf(&["scores", "--against", reference]).exits(2);
        assert_eq!(run.recorded().stdout, "");
    }
    assert!(!fixture.path("oops").exists());
}

#[test]
fn only_against_needs_git() {
    let fixture = Fixture::double();
    fixture.solution("double/a", &answer("n*2")).commit("first");
    let tools = fixture.path("tools");
    fs::create_dir(&tools).unwrap();
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap()) {
        for tool in ["rustc", "cc", "ld"].into_iter().filter(|tool| folder.join(tool).exists()) {
            // The first of each name wins, as on PATH.
            let _ = std::os::unix::fs::symlink(folder.join(tool), tools.join(tool));
        }
    }
    let without_git = |args: &[&str]| Run::of(fixture.command(args).env("PATH", &tools));
    fixture.golf(&["scores"]).exits(0);
    without_git(&["scores"]).exits(0);
    without_git(&["scores", "--against", "HEAD"]).exits(2).recorded();
}
