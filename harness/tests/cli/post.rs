//! `golf post`: the heading, the fence, and a link that really runs.

use std::fs;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use pulldown_cmark::{Event, Parser};

use crate::fixture::{Fixture, Run, answer};

const FORMS: &str = r#"
[forms.swapped]
input.words = [2, 1]
output.translate = { from = "5", to = "f" }

[forms.swapped-args]
input.words = [2, 1]
args = true

[forms.fn]
type = "fn(i32, i32) -> i32"
call = '''
let v: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
println!("{}", f(v[0], v[1]));
'''
"#;

/// Does as the site does with a post's link, sharing no code with the harness.
/// Returns the counted code and what the program printed.
pub fn attempt(post: &str) -> (String, String) {
    let (_, payload) = post.split_once("](https://ato.pxeger.com/run?1=").unwrap();
    let deflated = URL_SAFE_NO_PAD.decode(payload.split(')').next().unwrap()).unwrap();
    let packed = miniz_oxide::inflate::decompress_to_vec(&deflated).unwrap();
    let fields: [String; 11] = rmp_serde::from_slice(&packed).unwrap();
    assert_eq!(
        [0, 3, 5, 7, 10].map(|at| &fields[at]),
        ["rust", "utf-8", "utf-8", "utf-8", "utf-8"]
    );
    let [_, options, header, _, code, _, footer, _, arguments, input, _] = fields;
    assert_eq!(options, r#"["--edition=2024","-O"]"#);
    let list = |json: &str| match json {
        "" => Vec::new(),
        _ => serde_json::from_str::<Vec<String>>(json).unwrap(),
    };

    let site = Fixture::empty();
    site.write("main.rs", format!("{header}\n{code}\n{footer}")).write("input", input);
    Run::of(Command::new("rustc").current_dir(&site.root).arg("main.rs").args(list(&options)))
        .exits(0);
    let input = fs::File::open(site.path("input")).unwrap();
    (code, Run::of(Command::new(site.path("main")).args(list(&arguments)).stdin(input)).stdout)
}

fn heading(fixture: &Fixture, name: &str) -> String {
    fixture.golf(&["post", name]).exits(0).stdout.lines().next().unwrap().into()
}

/// A right answer of exactly this size.
fn sized(bytes: usize) -> String {
    format!("{:<bytes$}", answer("n*2"))
}

#[test]
fn the_link_of_every_form_builds_and_prints_the_answer() {
    let fixture = Fixture::empty();
    fixture.case("minus/short", "7 2\n", "5\n").case("minus/long", "700 20\n", "680\n");
    fixture.write("cases/minus/puzzle.toml", FORMS);
    let program = |words: &str, result: &str| {
        format!(
            "fn main(){{let v:Vec<i32>={words}.map(|s|s.parse().unwrap()).collect();\
             println!(\"{{}}\",{result})}}"
        )
    };
    let stdin = "std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace()";
    let args = "std::env::args().skip(1)";
    let lettered = "(v[1]-v[0]).to_string().replace('5',\"f\")";
    for (name, source, printed, about) in [
        ("a", program(stdin, "v[0]-v[1]"), "5\n", "reads stdin"),
        ("a.args", program(args, "v[0]-v[1]"), "5\n", "as arguments"),
        ("a.swapped", program(stdin, lettered), "f\n", "Output such as `5` is written `f`"),
        ("a.swapped-args", program(args, "v[1]-v[0]"), "5\n", "`7 2` is written `2 7`"),
        (
            "a.fn",
            "|a,b|a-b".into(),
            "700 20 -> 680\n\n7 2 -> 5\n\n",
            "of type `fn(i32, i32) -> i32`",
        ),
        (
            "b.fn",
            "fn g(a:i32,b:i32)->i32{a-b}".into(),
            "700 20 -> 680\n\n7 2 -> 5\n\n",
            "A function",
        ),
    ] {
        let name = format!("minus/{name}");
        fixture.solution(&name, &format!("{source}\r\n"));
        let post = fixture.golf(&["post", &name]).exits(0).says(&[about]).stdout;
        assert!(post.starts_with(&format!("# Rust, {} bytes\n", source.len())), "{post}");
        assert_eq!(attempt(&post), (source, printed.into()), "{name}");
    }
    let chosen = fixture.golf(&["post", "minus/a", "--case", "long"]).exits(0);
    assert_eq!(attempt(&chosen.stdout).1, "680\n");
    fixture.golf(&["post", "minus/a", "--case", "lon"]).exits(2).recorded();
}

#[test]
fn the_codes_own_backticks_cannot_end_its_fence() {
    let source = answer("n*2/*\n```\n````\n# not a heading\u{1b}*/");
    let fixture = Fixture::double();
    let run = fixture.solution("double/a", &source).golf(&["post", "double/a"]);
    let post = run.exits(0).recorded().stdout;
    assert!(Parser::new(&post).any(|event| event == Event::Text(format!("{source}\n").into())));
}

#[test]
fn git_gives_the_falling_scores_through_a_rename() {
    let fixture = Fixture::double();
    for source in [sized(130), sized(200), "wrong".into(), sized(120) + "\r\n"] {
        fixture.solution("double/old", &source).commit("golf");
    }
    let [old, new] =
        ["old", "new"].map(|name| fixture.path(&format!("solutions/double/{name}.rs")));
    fs::rename(old, new).unwrap();
    fixture.commit("rename").solution("double/old", &sized(115)).commit("reuse the name");
    fixture.solution("double/new", &sized(110));
    assert_eq!(heading(&fixture, "double/new"), "# Rust, <s>130</s> <s>120</s> 110 bytes");
    assert_eq!(heading(&fixture, "double/old"), "# Rust, 115 bytes");
}

#[test]
fn kept_versions_give_scores_with_or_without_git() {
    let fixture = Fixture::double();
    fixture.solution("double/a", &sized(130)).golf(&["check"]).exits(0);
    fixture.solution("double/a", &sized(120));
    assert_eq!(heading(&fixture, "double/a"), "# Rust, <s>130</s> 120 bytes");
    fixture.solution("double/a", &sized(115)).commit("golf").solution("double/a", &sized(110));
    assert_eq!(heading(&fixture, "double/a"), "# Rust, <s>130</s> <s>120</s> <s>115</s> 110 bytes");
    fixture.solution("double/a", &sized(120));
    assert_eq!(heading(&fixture, "double/a"), "# Rust, <s>130</s> 120 bytes");
}

#[test]
fn an_answer_that_fails_a_generated_input_is_refused() {
    let fixture = Fixture::double_up_to(50);
    fixture.solution("double/a", &answer("n%30*2"));
    let run = fixture.golf(&["post", "double/a"]).exits(1).recorded();
    assert_eq!(run.stdout, "");
    fixture.golf(&["post", "double"]).exits(2).recorded();
}
