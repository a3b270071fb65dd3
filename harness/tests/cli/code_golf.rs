//! `golf import` from code.golf. `site/` is a small checkout with holes of our own.

use serde_json::json;

use crate::fixture::Fixture;

const HOLES: &str = r#"
['Ann’s Count']
aliases = ['count']
links = [{ name = 'Counting', url = '//example.com/count' }]
preamble = '<p>Count to <b>{{ if hasSuffix .Name "(Long)" }}3{{ else }}2{{ end }}</b>:<pre>{{ .Answer }}</pre>'
case-fold = true
variants = [{ name = 'Ann’s Count (Long)' }]
['√9']
synopsis = 'Print {{ .Name }}.'
preamble = '{{ unknown }}'
[Shapes]
multiset-item-delimiter = "\n\n"
[Commas]
multiset-item-delimiter = ","
[Shout]
[Stack]
[Either]
output-delimiter = "\n\n"
['CSS Colors']
variants = [{ name = 'CSS Colors (Inverse)', output-delimiter = "\n" }]
[Quine]
[Dice]
aliases = ['die']
category = 'Gaming'
redirects = ['shout']
[Seeded]
"#;

fn site() -> Fixture {
    let fixture = Fixture::empty();
    for (path, text) in [
        ("config/data/holes.toml", HOLES),
        ("config/hole-answers/anns-count.txt", "one\ntwo"),
        ("config/hole-answers/anns-count-long.txt", "one\ntwo\nthree\n"),
        ("config/hole-answers/root-9.txt", "3\n"),
        ("config/hole-answers/shapes.txt", "#\n#\n\n##\n"),
        ("config/hole-answers/commas.txt", "a,b\n"),
        ("hole/fixed-tests/shout.txt", "< a b\n> A B\n\n< c\n> C\n\n< d\n> D\n\n< e\n> E\n"),
        ("hole/fixed-tests/stack.txt", "< a\n< b\n> a\n> b\n\n< c\n> c\n"),
        ("hole/fixed-tests/either.txt", "< a\n> a\n> 1\n\n< b\n> b\n> 1\n\n< a\n> a\n> 2\n"),
        ("hole/either.go", ""),
        ("hole/fixed-tests/css-colors.txt", "< Ash\n> #1\n\n< Fog\n> #1\n\n< Sky\n> #2\n"),
        ("hole/fixed-tests/seeded.txt", "< 1\n> 2\n"),
        ("hole/seeded.go", ""),
    ] {
        fixture.write(&format!("site/{path}"), text);
    }
    fixture
}

fn printing(text: &str) -> String {
    format!("fn main(){{print!({text:?})}}")
}

fn for_each_argument(body: &str) -> String {
    format!("fn main(){{for a in std::env::args().skip(1){{{body}}}}}")
}

#[test]
fn all_holes_are_imported_or_listed_and_none_is_overwritten() {
    let fixture = site();
    let run = fixture.golf(&["import", "--all", "site"]).exits(0);
    run.recorded().recorded();
    assert_eq!(
        fixture.read("cases/anns-count-long/README.md"),
        "# Ann’s Count (Long)\n\nSource: <https://code.golf/anns-count-long>\n\nCount to **3**:\n\n\
         ```\none\ntwo\nthree\n```\n\nSee also: [Counting](<https://example.com/count>)\n"
    );
    assert!(fixture.read("cases/√9/README.md").ends_with("Print √9.\n"));
    assert!(!fixture.read("cases/anns-count-long/puzzle.toml").contains("\nignore-case"));
    let quiet = fixture.golf(&["check"]).exits(0).recorded();
    assert!(quiet.stdout.lines().count() < 5, "{}", quiet.stdout);

    fixture.write("cases/shapes/answer.out", "mine");
    fixture.golf(&["import", "--all", "site"]).exits(0).recorded();
    fixture.golf(&["import", "shapes", "site"]).exits(2).recorded();
    assert_eq!(fixture.read("cases/shapes/answer.out"), "mine");
}

#[test]
fn a_hole_is_found_by_any_of_its_names_or_refused_with_the_reason() {
    for name in ["anns-count", "count", "Ann’s Count"] {
        site().golf(&["import", name, "site"]).exits(0).recorded();
    }
    let fixture = site();
    fixture.golf(&["import", "dice", "site"]).exits(2).recorded();
    fixture.golf(&["import", "shaps", "site"]).exits(2).recorded();
    fixture.golf(&["import", "--all", "cases"]).exits(2).recorded();
    fixture.write("site/config/data/holes.toml", "['../up']\n[Quine]");
    fixture.golf(&["import", "--all", "site"]).exits(2).recorded();
    fixture.write("site/config/data/holes.toml", "\n[a");
    fixture.golf(&["import", "a", "site"]).exits(2).recorded();
}

#[test]
fn each_kind_of_hole_passes_a_right_answer_and_fails_a_near_one() {
    let quine = |print| {
        let start = format!(
            "fn main(){{let s=@;{print}!(\"{{}}\",s.replacen('@',&format!(\"{{s:?}}\"),1))}}"
        );
        start.replacen('@', &format!("{start:?}"), 1)
    };
    let each = for_each_argument;
    let holes = [
        ("anns-count", printing("ONE\x0b\nTwo"), printing("one\n two")),
        ("shapes", printing("## \n\n#\n#"), printing("#\n##\n\n#")),
        ("shout", each(r#"println!("{}",a.to_uppercase())"#), printing("A B\nC\nD\nE")),
        ("stack", each(r#"println!("{a}\n")"#), each(r#"println!("{a}")"#)),
        (
            "either",
            each(r#"println!("{a}\n{}\n",99-a.as_bytes()[0])"#),
            each(r#"println!("{a}\n2\n")"#),
        ),
        (
            "css-colors-inverse",
            each(r##"println!("{}",if a=="#1"{"FOG"}else{"sky"})"##),
            each(r##"println!("{}",if a=="#1"{"Ash or Fog"}else{"Sky"})"##),
        ),
        ("quine", quine("print"), quine("println")),
    ];
    let fixture = site();
    fixture.golf(&["import", "--all", "site"]).exits(0);
    for (hole, right, near) in &holes {
        fixture.solution(&format!("{hole}/{hole}-right"), right);
        fixture.solution(&format!("{hole}/{hole}-near"), near);
    }
    fixture.solution("√9/nul", &(printing("3") + "//\0"));
    let check = fixture.golf(&["check", "--json"]).exits(1).says(&["holds a NUL"]);
    assert_eq!(check.solution("nul")["verdict"], "compile-error");
    for (hole, ..) in holes {
        assert_eq!(check.solution(&format!("{hole}-right"))["verdict"], "pass", "{hole}");
        assert_eq!(check.solution(&format!("{hole}-near"))["verdict"], "wrong-answer", "{hole}");
    }
}

#[test]
fn exported_answers_are_checked_saved_once_and_replace_nothing() {
    let fixture = site();
    for hole in ["√9", "shapes"] {
        fixture.golf(&["import", hole, "site"]).exits(0);
    }
    let row = |hole, lang, scoring, code: &str| json!({"hole": hole, "lang": lang, "scoring": scoring, "chars": null, "code": code});
    let solutions = [
        row("√9", "rust", "bytes", &printing("3")),
        row("√9", "rust", "chars", &printing("3")),
        row("√9", "python", "bytes", "print(3)"),
        row("shapes", "rust", "bytes", &printing("#")),
        row("dice", "rust", "bytes", &printing("4")),
    ];
    fixture.write("export.json", json!({"name": "a", "solutions": solutions}).to_string());
    fixture.solution("√9/bytes", "mine");
    let import = || fixture.golf(&["import", "--answers", "export.json"]).exits(1);
    import().recorded();
    import().recorded();
    assert_eq!(fixture.read("solutions/√9/bytes.rs"), "mine");
    let count = |folder| std::fs::read_dir(fixture.path(folder)).unwrap().count();
    assert_eq!((count("solutions/√9"), count("solutions/shapes")), (2, 0));

    fixture.write("export.json", "{}");
    fixture.golf(&["import", "--answers", "export.json"]).exits(2).recorded();
}

/// A reply whose hole prints the length of each argument.
fn reply(runs: &[&[&str]]) -> String {
    let run = |args: &&[&str]| {
        let answer = Vec::from_iter(args.iter().map(|it| it.len().to_string())).join("\n");
        json!({"answer": answer, "args": args, "multiset_item_delimiter": "", "stdout": "", "stderr": "error"})
    };
    json!({"logged_in": false, "runs": Vec::from_iter(runs.iter().map(run))}).to_string()
}

#[test]
fn a_reply_makes_a_hole_and_a_second_adds_its_new_cases() {
    let fixture = site();
    let import =
        |reply: &str| fixture.golf_with_stdin(&["import", "dice", "site", "--runs", "-"], reply);
    for bad in ["", "[1]", r#"{"runs": []}"#, &reply(&[&[]]), &reply(&[&["\0"]]), &"[".repeat(9999)]
    {
        import(bad).exits(2).says(&["stdin: "]);
        assert!(!fixture.path("cases/dice").exists());
    }
    import(&reply(&[&["a", "b c", "dddd"]])).exits(0).recorded();
    let second = reply(&[&["a", "b c", "dddd"], &["ee\nee", "f"]]);
    fixture.write(
        "reply.json",
        second
            .replace("error", "@")
            .bytes()
            .map(|it| if it == b'@' { 0xff } else { it })
            .collect::<Vec<_>>(),
    );
    fixture.golf(&["import", "die", "site", "--runs", "reply.json"]).exits(0).recorded();
    import(&second.replace("1\\n3", "2\\n3")).exits(2).recorded();

    fixture.solution("dice/right", &for_each_argument(r#"println!("{}",a.len())"#));
    fixture.solution("dice/short", &for_each_argument(r#"println!("{}",a.len()%4)"#));
    fixture.golf(&["check", "die"]).exits(1).recorded();
    fixture.golf(&["run", "die/short", "--", "dddd"]).exits(1);
    fixture.golf(&["run", "die/right", "--", "dddd"]).exits(0).says(&["pass"]);
}

#[test]
fn records_give_gaps_points_and_a_summary() {
    let fixture = site();
    fixture.golf(&["import", "--all", "site"]).exits(0);
    let score = |hole, lang, scoring, size| json!({"hole": hole, "lang": lang, "scoring": scoring, "login": "LOGIN", "bytes": size, "chars": size});
    let scores = [
        score("√9", "rust", "bytes", 25),
        score("√9", "rust", "bytes", 20),
        score("√9", "rust", "chars", 19),
        score("√9", "python", "bytes", 8),
        score("shapes", "rust", "bytes", 30),
    ];
    let import = |json: &str| fixture.golf_with_stdin(&["import", "--records", "-"], json);
    import(&json!(scores).to_string()).exits(0).recorded();
    let kept = fixture.read("cases/records.toml");
    for bad in ["[]", "{}", r#"[{"hole": "a", "lang": "rust", "scoring": "bytes", "bytes": 0}]"#] {
        import(bad).exits(2);
    }
    assert!(fixture.read("cases/records.toml") == kept && !kept.contains("LOGIN"));

    fixture
        .solution("√9/mine", &printing("3"))
        .case("own/only", "", "3")
        .solution("own/mine", &printing("3"));
    fixture.write("cases/own/puzzle.toml", "record = 22\ncategory = 'Own'").commit("first");
    for command in ["check √9 own", "scores --summary", "scores --summary --markdown"] {
        fixture.golf(&Vec::from_iter(command.split(' '))).exits(0).recorded();
    }
    let summary =
        fixture.golf(&["scores", "--summary", "--json", "--chars"]).json()["summary"].take();
    assert_eq!(
        (&summary["puzzles"][1]["gap"], &summary["totals"]["points"]),
        (&json!(3), &json!(864))
    );

    fixture.golf(&["report", "--out", "page.html"]).exits(0);
    let page = fixture.read("page.html");
    let places = [
        "class=\"overview",
        "<h2>own",
        "held by test",
        "<h2>√9",
        "with no answer yet",
        "<h2>shapes",
    ];
    assert!(places.map(|part| page.find(part).expect(part)).is_sorted());
}
