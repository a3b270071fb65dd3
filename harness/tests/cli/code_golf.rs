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
