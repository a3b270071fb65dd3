//! `golf init`.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::fixture::{Fixture, Run, golf_in, repository};

#[test]
fn a_new_workspace_passes_at_once() {
    let outer = Fixture::empty();
    outer.golf(&["init", "a b/c"]).exits(0).recorded();
    let check = outer.golf(&["-C", "a b/c", "check", "--json"]).exits(0);
    for (name, form) in [("reference", "stdin"), ("split", "stdin"), ("add.fn", "fn")] {
        let solution = check.solution(name);
        assert_eq!(solution["form"], form);
        assert_eq!((&solution["generated"], &solution["complete"]), (&10_000.into(), &true.into()));
    }
}

#[test]
fn git_and_rustfmt_leave_golfed_bytes_alone() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    let golfed = fixture.read("solutions/sum/split.rs");
    Run::of(Command::new("rustfmt").arg(fixture.path("solutions/sum/split.rs"))).exits(0);
    assert_eq!(fixture.read("solutions/sum/split.rs"), golfed);

    fixture.write("target/golf/a", "").write(".golf/kept/a", "").commit("Start");
    let git = |args: &[&str]| Run::of(Command::new("git").current_dir(&fixture.root).args(args));
    assert_eq!(git(&["ls-files", "target", ".golf"]).stdout, "");
    git(&["check-attr", "text", "cases/sum/small.in"]).recorded();
    assert!(fixture.read(".editorconfig").contains("trim_trailing_whitespace = false"));
}

#[test]
fn this_repository_has_the_same_protections() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    for file in [".editorconfig", ".gitattributes", ".gitignore", "solutions/rustfmt.toml"] {
        let ours = fs::read_to_string(repository().join(file)).unwrap();
        for line in fixture.read(file).lines().filter(|line| !line.starts_with('#')) {
            assert!(ours.contains(line), "{file} lacks {line}");
        }
    }
}

#[test]
fn existing_files_are_left_alone_and_named() {
    let fixture = Fixture::empty();
    fixture.write("README.md", "mine").write(".gitignore", "*.o\n");
    symlink("../nowhere", fixture.path(".editorconfig")).unwrap();
    fixture.golf(&["init", "."]).exits(0).recorded();
    assert_eq!([fixture.read("README.md"), fixture.read(".gitignore")], ["mine", "*.o\n"]);
    assert!(!fixture.path("../nowhere").exists());
    assert!(fixture.path("cases/sum/small.in").exists());
}

#[test]
fn a_second_init_writes_nothing() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    let again = fixture.golf(&["init"]).exits(0).recorded();
    assert!(!again.stdout.contains("wrote") && !again.stdout.contains("add these lines"));
}

#[test]
fn the_example_is_not_mixed_into_another_sum() {
    let fixture = Fixture::empty();
    fixture.case("sum/three", "1 2 3\n", "6\n").golf(&["init"]).exits(0);
    assert_eq!(fs::read_dir(fixture.path("cases/sum")).unwrap().count(), 2);
    assert!(!fixture.path("solutions/sum").exists());
}

#[test]
fn a_file_in_the_way_stops_it_before_any_write() {
    let fixture = Fixture::empty();
    fixture.write("a/solutions", "").write("b", "");
    fixture.golf(&["init", "a"]).exits(2).recorded();
    assert_eq!(fs::read_dir(fixture.path("a")).unwrap().count(), 1);
    fixture.golf(&["init", "b"]).exits(2).says(&["b: cannot make this folder"]);
}

#[test]
fn setting_up_follows_dash_c_and_needs_no_rustc() {
    let outer = Fixture::empty();
    outer.write("a/keep", "").write("p.json", r#"{"tests": [{"input": "1", "output": "2"}]}"#);
    for args in [
        &["-C", "a", "init", "b"][..],
        &["-C", "a/b", "new", "fizz"],
        &["-C", "a/b/cases", "import", "buzz", "p.json"],
        &["-C", "a", "completions", "zsh"],
    ] {
        Run::of(golf_in(&outer.root, args).env_clear().env("PATH", "/nowhere")).exits(0);
    }
    for file in ["sum/small.in", "fizz/example.in", "buzz/sample-1.in"] {
        assert!(outer.path("a/b/cases").join(file).exists(), "{file} is missing");
    }
}

#[test]
fn the_workflow_passes_a_shorter_answer_and_fails_a_longer_one() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    fixture.write(
        "cases/sum/domain.rs",
        "pub fn inputs()->impl Iterator<Item=String>{[\"1 1\".into()].into_iter()}",
    );
    fixture.solution("sum/add.fn", "|a,b|a+b+0").commit("base");
    let workflow =
        &yaml_rust2::YamlLoader::load_from_str(&fixture.read(".github/workflows/golf.yml"))
            .unwrap()[0];
    let golf = fixture.command(&[]);
    let installed = std::path::Path::new(golf.get_program()).parent().unwrap();
    let passes = || {
        let steps = workflow["jobs"]["check"]["steps"].as_vec().unwrap();
        steps.iter().filter_map(|step| step["run"].as_str()).all(|script| {
            let mut step = Command::new("bash");
            step.current_dir(&fixture.root)
                .args(["-ec", script])
                .envs(golf.get_envs().filter_map(|(name, value)| Some((name, value?))));
            step.env("PATH", format!("{}:{}", installed.display(), std::env::var("PATH").unwrap()));
            Run::of(step.env("BASE", "HEAD").env("GITHUB_STEP_SUMMARY", fixture.path("../summary")))
                .status
                == Some(0)
        })
    };
    fixture.solution("sum/add.fn", "|a,b|a+b");
    assert!(
        passes()
            && fixture.read("../summary").contains("| `sum/add.fn` | 10 | 8 | 2 shorter | pass |")
    );
    fixture.solution("sum/add.fn", "|a,b|a+b+0+0");
    assert!(!passes() && fixture.read("../summary").contains("2 longer"));
}

#[test]
fn an_editor_is_told_of_each_whole_file_and_its_errors() {
    let fixture = Fixture::empty();
    fixture.golf(&["init"]).exits(0);
    fixture.solution("sum/new", "fn main(){let a:u8=\"\";}");
    let reply = fixture.golf(&["editor"]).exits(0).json();
    let labels = reply["project"]["crates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["build"]["label"].as_str().unwrap());
    let whole = [
        "cases/sum/domain.rs",
        "solutions/sum/new.rs",
        "solutions/sum/reference.rs",
        "solutions/sum/split.rs",
    ];
    assert_eq!(Vec::from_iter(labels), whole);
    let has_error =
        |path| fixture.golf(&["editor", "--errors", path]).exits(0).stdout.contains("E0308");
    assert_eq!(whole.map(has_error), [false, true, false, false]);
}
