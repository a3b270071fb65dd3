//! Functions that state their own type, in a line that is never counted and never lost.

use crate::fixture::Fixture;
use crate::post::attempt;
use crate::shorten::shorten_to;

const DOUBLE: &str = "//: fn(u8) -> u8\n";

fn doubling() -> Fixture {
    let fixture = Fixture::empty();
    fixture.write("cases/p/cases.txt", "1 -> 2\n21 -> 42\n");
    fixture
}

#[test]
fn every_type_goes_in_and_comes_out_in_any_edition_and_in_a_post() {
    let types = "(i128, u128, f32, f64, bool, char), &'a str, String, &'a [u8], \
                 &'a [&'a [i8]], Vec<(Vec<char>, [u8; 2])>, &'a mut [String], (u8,)";
    let side = r#"(-170141183460469231731687303715884105728, 340282366920938463463374607431768211455,
        .5, 1e300, True, '\'') "é \"{}\"\n" '' "hi" [[], [-1, 2]] [("ab", [0, 255])] ["x"] [7]"#;
    let fixture = Fixture::empty();
    fixture.write(
        "cases/p/cases.txt",
        format!("Input:\n{side}\nOutput:\n{side}\n").replace(",\n", ","),
    );
    let signature = format!("//: for<'a> fn({types}) -> ({types})");
    fixture.solution("p/all.fn", &format!("{signature}\n|a,b,c,d,e,f,g,h|(a,b,c,d,e,f,g,h)"));
    fixture.golf(&["check", "--site", "ato"]).exits(0);
    let (_, printed) = attempt(&fixture.golf(&["post", "p/all.fn"]).exits(0).stdout);
    let end = r#"[104, 105], [[], [-1, 2]], [(['a', 'b'], [0, 255])], ["x"], (7,))"#;
    assert!(printed.trim_end().ends_with(end), "{printed}");
}

#[test]
fn the_result_is_what_is_returned_or_changed_or_printed() {
    let fixture = Fixture::empty();
    fixture.write("cases/p/cases.txt", "\"ab, c\" -> \"c ,ba\"\n120 -> 021\n\"\" -> \"\"\n");
    for (name, source, results) in [
        ("returned", "fn(&str) -> String\n|s|{print!(\"x\");s.chars().rev().collect()}", "\"021\""),
        ("changed", "fn(&mut [u8])\n|s|s.reverse()", "[48, 50, 49]"),
        (
            "printed",
            "fn(Vec<char>)\nfn f(s:Vec<char>){for c in s.iter().rev(){print!(\"{c}\")}}",
            "021",
        ),
    ] {
        fixture.solution(&format!("p/{name}.fn"), &format!("//: {source}"));
        let post = fixture.golf(&["post", &format!("p/{name}.fn")]).exits(0).stdout;
        let (code, printed) = attempt(&post);
        assert_eq!(code, source.split_once('\n').unwrap().1);
        assert!(post.starts_with(&format!("# Rust, {} bytes", code.len())));
        let lines: Vec<_> = printed.lines().map(|line| line.trim_start_matches('x')).collect();
        assert_eq!((lines.len(), lines[1]), (3, &*format!("\"120\" -> {results}")));
    }
    let ranked = fixture.golf(&["check", "--json"]).exits(0);
    let ranks = ["changed.fn", "returned.fn", "printed.fn"]
        .map(|name| ranked.solution(name)["rank"].clone());
    assert_eq!(ranks, [1, 2, 3]);
}

#[test]
fn a_signature_that_will_not_do_is_explained() {
    let fixture = doubling();
    fixture.write("cases/p/cases.txt", "1 -> 2\n200 -> 400\n");
    for (source, parts) in [
        ("//: fn(i8) -> i8\n|n|n*2", ["cases.txt:2", "200 is no `i8`"]),
        ("//: fn(u8, u8)\n|_,_|()", ["cases.txt:1", "1 value for 2 arguments"]),
        ("//: fn(u8) -> u8\n|n|n*2;", ["compile-error", "at 2:1: mismatched types"]),
        ("//: fn(u8) -> u8\n|n|n/(n-1)", ["cases.txt:1", "panicked at 2:4"]),
    ] {
        fixture.solution("p/a.fn", source).golf(&["check"]).exits(1).says(&parts);
    }
}

#[test]
fn a_draft_without_a_signature_fails_alone() {
    let fixture = doubling();
    fixture.solution("p/bad.fn", "//: fn(u8) -> u8 = |n|n*2\n").solution("p/bare.fn", "|n|n*2");
    fixture.solution("p/typed.fn", "|n:u8|n*2").golf(&["check"]).exits(1).recorded();
}

#[test]
fn every_freedom_of_the_site_is_judged_and_posted() {
    for (cases, config, source, last_line) in [
        ("3 -> [0, 1, 2]", "", "|n:u8|0..n", "3 -> [0, 1, 2]"),
        ("1 -> [1, 2, 3]", "compare = 'prefix'", "|n:u8|n..", "1 -> [1, 2, 3]"),
        (
            "[2, 1, 2] -> [2, 1]",
            "compare = 'unordered-lines'",
            "//: fn(Vec<u8>) -> BTreeSet<u8>\n|a|a.into_iter().collect()",
            "{1, 2}",
        ),
        ("[1, 2] -> 3", "", "//: fn(&mut dyn Iterator<Item=u8>) -> u8\n|a|a.sum()", "-> 3"),
        ("[] -> none\n[1, 2] -> 2", "", "//: fn(&[u8]) -> Option<&u8>\n|a|a.last()", "Some(2)"),
        ("2 -> [2]", "", "//: fn(u8, &mut Vec<u8>)\n|n,v|v.push(n)", "2 -> [2]"),
        ("1, 2 -> 3", "", "//: fn(u8) -> impl Fn(u8) -> u8\n|a|move|b|a+b", "1, 2 -> 3"),
        ("'ab', 1 -> 'b'", "", "fn f(s:&str,n:usize)->&str{&s[n..]}", "-> \"b\""),
        ("1 -> true\n2 -> false", "truth = 'two-values'", "|n:u8|n%2*5", "2 -> 0"),
        ("[5, 6], 2 -> 6", "counts-from = { input = 1 }", "|a:&[u8],n:usize|a[n]", "1 -> 6"),
    ] {
        let fixture = Fixture::empty();
        fixture.write("cases/p/cases.txt", cases).write("cases/p/puzzle.toml", config);
        fixture.golf_with_stdin(&["add", "p", "a.fn", "-"], source).exits(0);
        let (_, printed) = attempt(&fixture.golf(&["post", "p/a.fn"]).exits(0).stdout);
        assert!(printed.trim_end().ends_with(last_line), "{source}: {printed}");
    }
}

#[test]
fn the_line_is_never_counted_and_never_lost() {
    let fixture = doubling();
    let [long, short] = ["|n|n * 2", "|n|n*2"].map(|code| format!("{DOUBLE}{code}"));
    let saved = || fixture.read("solutions/p/a.fn.rs");
    fixture.golf_with_stdin(&["add", "p", "a.fn", "-"], &long.replace('\n', "\r\n")).exits(0);
    assert_eq!(saved(), long);
    fixture.commit("golf");

    let shortened = shorten_to(&fixture, &["p/a.fn", "--write"], 6, || ()).exits(0);
    assert_eq!(shortened.stdout.trim_end(), saved());
    assert_eq!((saved().len(), &saved()[..DOUBLE.len()]), (short.len(), DOUBLE));
    let scores = fixture.golf(&["scores", "--json", "--against", "HEAD"]).exits(0).json();
    let change = &scores["against"]["changes"][0];
    assert_eq!([&change["before"], &change["after"]], [8, 6]);
    let post = fixture.golf(&["post", "p/a.fn"]).recorded().stdout;
    fixture.golf(&["report", "--out", "page.html"]).exits(0);
    assert!(fixture.read("page.html").contains("//: fn(u8) -&gt; u8"));

    fixture
        .solution("p/a.fn", "//: fn()\n||()")
        .golf(&["restore", "p/a.fn", "--bytes", "8"])
        .exits(0);
    assert_eq!(saved(), long);
    fixture.write("other.fn.rs", &short).write("other.rs", &short);
    fixture.golf(&["diff", "solutions/p/a.fn.rs", "other.fn.rs"]).recorded();
    fixture.golf(&["show", "p/a.fn"]).recorded();
    fixture.golf(&["show", "other.rs"]).recorded();

    let link = post.split_once("Online!](").unwrap().1.split(')').next().unwrap();
    fixture.golf(&["add", "p", "linked.fn", link]).exits(0);
    assert!(fixture.read("solutions/p/linked.fn.rs").starts_with(DOUBLE));
}

#[test]
fn under_a_declared_form_the_line_is_a_comment_and_counts() {
    let fixture = doubling();
    let form = "[forms.fn]\ntype = 'fn(u8) -> u8'\ncall = 'print!(\"{}\", f(input.trim().parse().unwrap()))'";
    fixture.write("cases/p/puzzle.toml", form).solution("p/a.fn", &format!("{DOUBLE}|n|n*2"));
    let scores = fixture.commit("golf").golf(&["scores", "--json", "--against", "HEAD"]).exits(0);
    assert_eq!(scores.solution("a.fn")["bytes"], 23);
    assert_eq!(scores.json()["against"]["changes"].as_array().unwrap().len(), 0);
    fixture.golf(&["show", "solutions/p/a.fn.rs"]).recorded();
}
