//! Ranking by characters, a puzzle's own compiler flags, and the ratchet.

use std::fs;

use serde_json::json;

use crate::fixture::{Fixture, answer};

/// Two right answers. The first has fewer characters, and the second fewer bytes.
fn wide_and_narrow() -> [String; 2] {
    [answer("n*2/*😀😀*/"), answer("n*2/*abcd*/")]
}

#[test]
fn characters_rank_by_a_flag_or_a_key_and_the_flag_wins() {
    let (fixture, [wide, narrow]) = (Fixture::double(), wide_and_narrow());
    fixture.solution("double/wide", &wide).solution("double/narrow", &narrow);
    for (config, flags, leader, measure) in [
        ("", &[][..], "narrow", "bytes"),
        ("", &["--chars"], "wide", "chars"),
        ("score = 'chars'", &[], "wide", "chars"),
        ("score = 'chars'", &["--score", "bytes"], "narrow", "bytes"),
    ] {
        fixture.write("cases/double/puzzle.toml", config);
        for command in ["check", "prove", "scores"] {
            let run = fixture.golf(&[&[command, "--json"], flags].concat()).exits(0);
            assert_eq!(run.solution(leader)["rank"], 1);
            assert_eq!(run.json()["puzzles"][0]["measure"], measure);
        }
        fixture.golf(&[&["report", "-o", "a.html"], flags].concat()).exits(0);
        let size = if leader == "wide" { wide.chars().count() } else { narrow.len() };
        let headline = format!("title=\"{measure}\">{size}<");
        assert!(fixture.read("a.html").contains(&headline));
    }
}

#[test]
fn characters_follow_an_answer_from_add_to_restore_and_post() {
    let (fixture, [wide, narrow]) = (Fixture::double(), wide_and_narrow());
    let chars = wide.chars().count();
    fixture.write("cases/double/puzzle.toml", "score = 'chars'");
    fixture.solution("double/rival", &narrow).solution("double/mine", &narrow).commit("narrow");
    fixture.golf(&["check"]).exits(0);
    let added = fixture.golf_with_stdin(&["add", "double", "mine", "-", "--force"], &wide);
    added.exits(0).says(&[&format!("{chars} chars (-2), 2 ahead of rival"), "rank 1 of 2"]);
    let heading = format!("# Rust, <s>{}</s> {chars} chars\n", chars + 2);
    fixture
        .golf(&["post", "double/mine"])
        .exits(0)
        .says(&[&heading, &format!("{} bytes", wide.len())]);
    fixture.golf(&["scores", "--against", "HEAD", "--strict"]).exits(0).says(&["2 shorter"]);

    let versions = fixture.golf(&["versions", "double/mine"]).exits(0).recorded();
    assert!(versions.stdout.lines().nth(1).unwrap().contains("current"));
    fixture.golf(&["restore", "double/mine", "--score", "bytes"]).exits(0);
    assert_eq!(fixture.read("solutions/double/mine.rs"), narrow);
    fixture.golf(&["restore", "double/mine"]).exits(0);
    assert_eq!(fixture.read("solutions/double/mine.rs"), wide);
}

#[test]
fn the_headline_is_the_shortest_answer_in_any_form() {
    let fixture = Fixture::double();
    let form =
        "[forms.fn]\ntype='fn(u8)->u8'\ncall='print!(\"{}\",f(input.trim().parse().unwrap()));'";
    fixture.write("cases/double/puzzle.toml", form).solution("double/program", &answer("n*2"));
    fixture.solution("double/right.fn", "|n|n*2").solution("double/wrong.fn", "|n|n");
    fixture.golf(&["report", "-o", "a.html"]).exits(1);
    assert!(fixture.read("a.html").contains("<strong>6</strong>"));
}

#[test]
fn a_puzzle_names_its_site_and_edition_and_the_flag_wins() {
    let fixture = Fixture::double();
    // `gen` is a keyword since 2024, and an overflow panics without -O.
    fixture.solution("double/old", &answer("{let gen=n;gen*2}"));
    fixture.solution("double/wraps", &answer("n-50+n+50"));
    for (config, flags, used, passing) in [
        ("edition = 2021", &[][..], json!(["--edition=2021", "-O"]), [true, true]),
        ("site = 'ato'", &[], json!([]), [true, false]),
        ("site = 'ato'\nedition = '2024'", &[], json!(["--edition=2024"]), [false, false]),
        (
            "site = 'ato'\nedition = 2021",
            &["--site", "code.golf"],
            json!(["--edition=2024", "-O"]),
            [false, true],
        ),
    ] {
        fixture.write("cases/double/puzzle.toml", config);
        let run = fixture.golf(&[&["check", "--json"], flags].concat());
        assert_eq!(run.json()["puzzles"][0]["flags"], used);
        assert_eq!(["old", "wraps"].map(|name| run.solution(name)["verdict"] == "pass"), passing);
    }
    fixture.golf(&["check"]).exits(1).says(&["double (ato, edition 2021)"]);
    fixture.golf(&["check", "--site", "code.golf"]).exits(1).says(&["double/old --site code.golf"]);
    fixture.golf(&["run", "double/old", "--case", "one"]).exits(0);
    fixture.golf(&["post", "double/old"]).exits(0).recorded();
    fixture.golf(&["scores", "--all-sites"]).exits(1).recorded();

    fixture.write("cases/double/puzzle.toml", "site = 'codegolf'\nedition = 2020\nscore = 'char'");
    let advice = ["toml:1", "mean `code.golf`", "2021 or 2024", "mean `chars`"];
    fixture.golf(&["check"]).exits(2).says(&advice);
}

#[test]
fn strict_fails_only_if_an_answer_grew_or_vanished() {
    let fixture = Fixture::double();
    let strict = || fixture.golf(&["scores", "--against", "HEAD", "--strict"]);
    fixture.solution("double/mine", &answer("n*2+0")).commit("first");
    fixture.solution("double/mine", &answer("n*2")).solution("double/new", &answer("n*2+0"));
    strict().exits(0);
    fixture.commit("second").solution("double/mine", &answer("n*2+0"));
    strict().exits(1).says(&["double/mine is 2 longer"]);
    fs::remove_dir_all(fixture.path("solutions/double")).unwrap();
    strict().exits(1).says(&["double/mine is gone", "double/new is gone"]);
    fs::remove_dir_all(fixture.path("cases/double")).unwrap();
    strict().exits(1).says(&["double/mine is gone"]);
    fixture.golf(&["scores", "--strict"]).exits(2).says(&["--against"]);
}
