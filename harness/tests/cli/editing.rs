//! The edit loop: `run`, `add`, `watch`, kept versions, `diff` and `show`.

use std::fs::{self, File};
use std::process::Child;

use crate::fixture::{Fixture, answer, eventually};

#[test]
fn run_shows_output_stderr_and_what_was_expected() {
    let fixture = Fixture::double();
    fixture.solution("double/mine", &answer("{eprintln!(\"thinking\");n+1}"));
    let run = fixture.golf(&["run", "double/mine", "--case", "two"]).exits(1);
    assert_eq!(run.recorded().stdout, "22\n");
    fixture.golf_with_stdin(&["run", "double/mine"], "1").exits(0).recorded();
    fixture.golf_with_stdin(&["run", "double/mine"], "5\n").exits(0).recorded();
    fixture.golf(&["run", "double/mine", "--case", "tw"]).exits(2).recorded();

    fixture.solution("double/reference", &answer("n*2"));
    fixture.golf_with_stdin(&["run", "double/mine"], "5\n").exits(1).recorded();
    fixture.solution("double/eager", "fn main(){print!(\"10\")}");
    let illegal = fixture.golf_with_stdin(&["run", "double/eager"], "five\n").exits(2);
    assert!(illegal.stderr.starts_with("error: the input is illegal") && illegal.stdout.is_empty());
}

#[test]
fn an_error_on_a_long_line_is_cut_to_its_place() {
    let fixture = Fixture::double();
    let padding = "let a=1;".repeat(20);
    fixture.solution("double/long", &format!("fn main(){{{padding}let b:u8=\"é\";{padding}}}"));
    insta::assert_snapshot!(fixture.golf(&["run", "double/long"]).exits(1).stderr);
}

#[test]
fn add_saves_only_what_passes_and_never_loses_a_file() {
    let fixture = Fixture::double_up_to(300);
    fixture.solution("double/best", &answer("n*2")).write("try.rs", answer("n<<1") + "\r\n");
    fixture.golf(&["add", "double", "mine", "try.rs"]).exits(0).recorded();
    assert_eq!(fixture.read("solutions/double/mine.rs"), answer("n<<1"));

    fixture
        .golf_with_stdin(&["add", "double", "narrow", "-"], &answer("n as u8*2"))
        .exits(1)
        .recorded();
    fixture.golf_with_stdin(&["add", "double", "mine", "-"], &answer("n+n")).exits(2).recorded();
    for name in ["../up", "/tmp/x", ".hidden", "reference", "a.nope", ""] {
        fixture.golf(&["add", "double", name, "try.rs", "--force"]).exits(2);
    }
    assert_eq!(fs::read_dir(fixture.path("solutions/double")).unwrap().count(), 3);

    fixture.solution("double/mine", "half an idea");
    let renamed = answer("k * 2").replace("let n", "let k");
    let forced = fixture.golf_with_stdin(&["add", "double", "mine", "-", "--force"], &renamed);
    forced.exits(0).recorded();
    fixture.golf(&["versions", "double/mine"]).exits(0).recorded();
}

#[test]
fn add_takes_the_link_that_post_gives() {
    let fixture = Fixture::double();
    let post = fixture
        .solution("double/theirs", &answer("n*2"))
        .golf(&["post", "double/theirs"])
        .exits(0)
        .stdout;
    let link = post[post.find("https://ato").unwrap()..].split([')', '\n', ' ']).next().unwrap();
    fixture.golf(&["add", "double", "copy", link]).exits(0).recorded();
    assert_eq!(fixture.read("solutions/double/copy.rs"), answer("n*2"));
    fixture.golf(&["add", "double", "cut", &link[..60]]).exits(2);
}

#[test]
fn the_shortest_version_that_still_passes_can_be_restored() {
    let fixture = Fixture::double();
    let (sound, lucky) = (answer("n+n+0+0"), answer("n*2%99"));
    for source in [&sound, &lucky] {
        fixture.solution("double/mine", source).golf(&["check"]).exits(0);
    }
    fs::remove_dir_all(fixture.path("target")).unwrap();
    fs::remove_file(fixture.path("solutions/double/mine.rs")).unwrap();
    fixture.golf(&["restore", "double/mine"]).exits(0);
    assert_eq!(fixture.read("solutions/double/mine.rs"), lucky);
    fixture.case("double/large", "50\n", "100\n").golf(&["restore", "double/mine"]).exits(0);
    assert_eq!(fixture.read("solutions/double/mine.rs"), sound);
    fixture.golf(&["restore", "double/mien"]).exits(2).recorded();
}

struct Watching(Child);

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().and(self.0.wait()).unwrap();
    }
}

#[test]
fn watch_follows_renames_and_saves_made_during_a_run() {
    let fixture = Fixture::double_up_to(300);
    fixture.write("cases/double/puzzle.toml", "timeout = '10m'");
    fixture.solution("double/best", &answer("n*2")).solution("double/mine", &answer("n*2+0"));
    let log = File::create(fixture.path("log")).unwrap();
    let _watching =
        Watching(fixture.command(&["watch", "double/mine"]).stdout(log).spawn().unwrap());
    let shows = |text: &str| eventually(|| fixture.read("log").contains(text));
    shows("2 behind best  2 cases");
    shows("all 300 inputs");

    fixture.write("solutions/double/.mine.tmp", answer("n as u8*2"));
    fs::rename(
        fixture.path("solutions/double/.mine.tmp"),
        fixture.path("solutions/double/mine.rs"),
    )
    .unwrap();
    shows("(+4), 6 behind best");
    shows("input  │ 128");

    // This one passes the stored cases, and then hangs for longer than the test would wait.
    fixture.solution("double/mine", &answer("{while n>21{}n*2}"));
    shows("14 behind best  2 cases");
    fixture.solution("double/mine", &answer("n+n"));
    shows("(-14), level with best");

    fixture.write("cases/double/half.in", "");
    shows("half a case");
    fs::remove_file(fixture.path("cases/double/half.in")).unwrap();
    shows("sound again");
}

#[test]
fn diff_prices_each_change_and_show_accounts_for_every_byte() {
    let fixture = Fixture::double();
    fixture
        .solution("double/a", "fn main(){for i in 0..10{if i%2==0{println!(\"{}\",i)}}}")
        .solution("double/b", "fn main(){for i in 0..10{if i%2<1{print!(\"{i}\n\")}}}");
    insta::assert_snapshot!(
        fixture.golf(&["diff", "double/a", "solutions/double/b.rs"]).exits(0).stdout
            + &fixture.golf(&["show", "double/b"]).exits(0).stdout
    );
}
