//! The two promises: what a release stored still opens, and what scripts used is still there.
//! The files in `tests/released/` were made by released versions; add to them, never change them.

use serde_json::Value;

use crate::fixture::Fixture;

/// A copy of a workspace with every key, kind of file and kind of kept version that a format added.
fn stored_in_format(format: u8) -> Fixture {
    Fixture::copy_of(&format!("released/format-{format}"))
}

#[test]
fn a_workspace_in_format_1_opens_whole() {
    let fixture = stored_in_format(1);
    let run = fixture.golf(&["check", "--json"]).exits(0);
    for (name, bytes, generated) in [
        ("split", 119, 10_000),
        ("add.fn", 8, 10_000),
        ("first.letters", 71, 20),
        ("first.swapped", 57, 20),
    ] {
        let solution = run.solution(name);
        let found = ["bytes", "stored", "generated", "rank"].map(|field| solution[field].clone());
        assert_eq!(found, [bytes, 2, generated, 1], "{name}");
    }
    assert_eq!(run.json()["puzzles"][0]["known_wrong"].as_array().unwrap().len(), 3);

    let versions = fixture.golf(&["versions", "pick"]).exits(0);
    assert_eq!(versions.stdout.matches(".golf/kept/").count(), 4, "{}", versions.stdout);
    versions.recorded();
    fixture.golf(&["restore", "pick/first.swapped"]).exits(0);
    assert_eq!(fixture.read("solutions/pick/first.swapped.rs").len(), 56);
}

#[test]
fn a_workspace_in_format_2_opens_whole() {
    let fixture = stored_in_format(2);
    let run = fixture.golf(&["check", "--json"]).exits(1);
    for (name, bytes, stored, rank) in [
        ("text", 26, 1, 1),
        ("bytes.fn", 32, 3, 1),
        ("by-length", 101, 12, 1),
        ("in-place.fn", 21, 3, 1),
        ("slices.fn", 31, 3, 2),
        ("right.fn", 6, 3, 1),
        ("lengths.args", 68, 1, 1),
    ] {
        let solution = run.solution(name);
        let found = ["bytes", "stored", "rank"].map(|field| solution[field].clone());
        assert_eq!(found, [bytes, stored, rank], "{name}");
    }
    // Only the remembered counterexample fails it: the sample of three misses that input.
    assert_eq!(run.solution("wraps.fn")["failure"]["input"], "499\n");

    fixture.golf(&["restore", "rotate/in-place.fn", "--bytes=23"]).exits(0);
    let restored = fixture.read("solutions/rotate/in-place.fn.rs");
    assert_eq!(restored, "//: fn(&mut [i32], usize)\n|a,n|{a.rotate_left(n)}");
}

#[test]
fn every_released_flag_is_still_there() {
    for line in include_str!("../released/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = Fixture::empty().golf(&[command, "--help"]).exits(0).stdout;
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let listed: Vec<&str> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "`golf {command}` has lost {flag}");
        }
    }
}

#[test]
fn every_released_json_field_keeps_its_place_and_type() {
    let fixture = stored_in_format(1);
    fixture.commit("released").solution("sum/zero", "fn main(){print!(\"0\")}");
    fixture.solution("sum/add.fn", "|a,b|a + b");
    let scores = fixture.golf(&["scores", "--json", "--against", "HEAD"]).exits(1).json();
    let found = fields("", &scores);
    for field in include_str!("../released/json-fields.txt").lines() {
        assert!(found.iter().any(|found| found == field), "{field} is gone");
    }
    assert_eq!(scores["format"], 1);
}

/// `PATH TYPE` for `value` and all that it holds, with `*` for any index.
fn fields(path: &str, value: &Value) -> Vec<String> {
    let (kind, inner): (_, Vec<(&str, &Value)>) = match value {
        Value::Null => ("null", Vec::new()),
        Value::Bool(_) => ("boolean", Vec::new()),
        Value::Number(_) => ("number", Vec::new()),
        Value::String(_) => ("string", Vec::new()),
        Value::Array(items) => ("array", items.iter().map(|item| ("*", item)).collect()),
        Value::Object(map) => ("object", map.iter().map(|(key, item)| (&**key, item)).collect()),
    };
    let below = inner.into_iter().flat_map(|(key, item)| fields(&format!("{path}/{key}"), item));
    below.chain([format!("{path} {kind}")]).collect()
}
