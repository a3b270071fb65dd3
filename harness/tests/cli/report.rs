//! `golf report`: what the page holds, and where it may be written. `browser` looks at it.

use std::fs;

use crate::fixture::{Fixture, answer};

/// Markup that would run, or fetch from `bait`, wherever it was not escaped.
fn attack(bait: &str) -> String {
    format!(
        "</code></pre></title>'><script>ran=1</script><img src={bait} onerror=ran=1>\
         <svg onload=ran=1>\u{202e}\u{1b}[2J{}",
        "W".repeat(150)
    )
}

/// A workspace with that markup in every place that a user controls, and a record that fell.
pub fn hostile(bait: &str) -> Fixture {
    let (fixture, attack) = (Fixture::empty(), attack(bait));
    let name = format!("\"><img src=x onerror=ran=1>\u{202e}{}", "W".repeat(60));
    let statement = format!(
        "# Double\n\nPrint *twice* the number. {attack}\n\n<script>ran=1</script>\n\n\
         [link](javascript:ran=1) ![picture]({bait}) <javascript:ran=1>\n\n```\"><b>\n{attack}\n```\n\n\
         {wide}\n{rule}\n{wide}\n",
        wide = "| column ".repeat(30),
        rule = "|--:".repeat(30),
    );
    fixture.case(&format!("{name}/{name}"), "21\n", "42\n");
    fixture.write(&format!("cases/{name}/README.md"), statement);
    let solution = |file: &str, source: &str| fixture.solution(&format!("{name}/{file}"), source);
    for body in ["n+n+0+0+0+0", "n+n+0", "n*2"] {
        solution("best", &answer(body)).commit("golf");
    }
    solution(&name, &answer(&format!("n*2/*{}*/", attack.replace('\u{202e}', "\u{200b}"))));
    solution("prints", &format!("fn main(){{print!({attack:?});eprint!({attack:?})}}"));
    solution("broken", &attack);
    fixture
}

fn page(fixture: &Fixture, select: &[&str], status: i32) -> String {
    fixture.golf(&[&["report", "--out", "site/page.html"], select].concat()).exits(status);
    fixture.read("site/page.html")
}

#[test]
fn the_page_has_the_statement_the_sources_and_the_failures() {
    let fixture = Fixture::double_up_to(5);
    fixture.write("cases/double/README.md", "Print *twice* the number.");
    fixture.solution("double/good", &answer("n*2")).solution("double/bad", &answer("n*3"));
    let page = page(&fixture, &[], 1);
    for part in [
        "Print <em>twice</em> the number.",
        "<span class=\"keyword\">fn</span>",
        "2 cases, all 5 inputs",
        "wrong-answer",
        "<span class=\"missing\">- 2\n</span><span class=\"extra\">+ 3\n</span>",
        "default-src 'none'",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    assert!(!page.contains("<svg"), "there is no history to draw");
}

#[test]
fn the_record_falls_across_answers_of_one_form() {
    let fixture = Fixture::double();
    let size = answer("n*2").len();
    fixture.solution("double/first", &answer("n+n+0+0+0")).commit("one");
    let other_form =
        "fn main(){print!(\"{}\",std::env::args().nth(1).unwrap().parse::<u8>().unwrap()*2)}";
    fixture.solution("double/other.args", &format!("{other_form:<0$}", size + 1));
    fixture.solution("double/a", &answer("n+n+0+0")).solution("double/b", &answer("n+n+0"));
    fs::remove_file(fixture.path("solutions/double/first.rs")).unwrap();
    fixture.commit("two").solution("double/a", &answer("n*2"));
    let fall = format!("The record in bytes: {}, {}, {size}\"", size + 6, size + 2);
    assert!(page(&fixture, &[], 0).contains(&fall));
    assert!(!page(&fixture, &["double/b"], 0).contains("<svg"));
}

#[test]
fn foreign_text_stays_text() {
    let page = page(&hostile("bait.png"), &[], 1);
    for forbidden in ["<script", "<img", "<b>", "<svg on", "href=\"java", "\u{202e}", "\u{1b}"] {
        assert!(!page.contains(forbidden), "{forbidden:?} is in {page}");
    }
    assert!(page.contains("&lt;script&gt;ran=1") && page.contains(r"\u{202e}"));
}

#[test]
fn only_a_page_is_replaced_and_only_by_a_whole_one() {
    let fixture = Fixture::double();
    fixture
        .solution("double/a", &answer("n*2"))
        .write("notes.html", "<!doctype html><html><title>My notes</title>");
    for out in ["solutions/double/a.rs", "notes.html"] {
        let before = fixture.read(out);
        fixture.golf(&["report", "--out", out]).exits(2).says(&[out, "golf did not write it"]);
        assert_eq!(fixture.read(out), before);
    }
    fixture.golf(&["report", "--out", "cases"]).exits(2).recorded();
    fixture.golf(&["report", "--out", "notes.html/a.html"]).exits(2).says(&["cannot write"]);

    assert!(!page(&fixture, &[], 0).contains("newcomer"));
    let second = page(fixture.solution("double/newcomer", &answer("n+n")), &[], 0);
    assert!(second.contains("newcomer"));
    assert_eq!(page(fixture.write("cases/double/half.in", ""), &[], 2), second);
}
