//! A pass here is a pass on the site that the puzzle is from, and a posted link works there.

use crate::fixture::Fixture;

fn hole(config: &str) -> Fixture {
    let fixture = Fixture::empty();
    fixture.write("cases/h/puzzle.toml", format!("hole = true\n{config}"));
    fixture
}

#[test]
fn a_hole_has_the_name_the_memory_and_the_files_of_the_site() {
    let fixture = hole("");
    fixture
        .case("h/only", "", "code\n")
        .solution("h/name", "fn main(){for a in std::env::args(){print!(\"{a}\")}}")
        .solution("h/roomy", "fn main(){std::hint::black_box(vec![0;1<<28])[9]=1;print!(\"code\")}")
        .solution("h/file", "fn main(){std::fs::write(\"/dev/stdout\",\"code\");}");
    fixture.golf(&["check"]).exits(1).recorded();
}

#[test]
fn a_quine_on_a_hole_counts_and_prints_its_final_newline() {
    let text = r#"fn main(){let s=?;println!("{}",s.replacen('?',&format!("{s:?}"),1))}"#;
    let quine = text.replacen('?', &format!("{text:?}"), 1) + "\n";
    let fixture = hole("compare = 'quine'\nverbatim = true");
    fixture.golf_with_stdin(&["add", "h", "line", "-"], &quine).exits(0);
    assert_eq!(fixture.read("solutions/h/line.rs"), quine);
    let scores = fixture
        .commit("first")
        .golf(&["scores", "--against", "HEAD", "--strict", "--json"])
        .exits(0);
    assert_eq!(scores.solution("line")["bytes"], quine.len());
    assert!(!fixture.golf(&["versions", "h/line"]).stdout.contains("damaged"));
}

#[test]
fn a_link_is_cut_to_what_the_site_takes() {
    let link_length = |post: &str| post.split_once("](").unwrap().1.find(')').unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut case = |_| {
        let numbers = [(); 30].map(|()| rng.u32(..999_999));
        format!("{numbers:?} -> {}\n", numbers.iter().sum::<u32>())
    };
    let fixture = hole("form = 'args'");
    fixture.write("cases/sum/cases.txt", String::from_iter((0..100).map(&mut case)));
    fixture.solution("sum/a.fn", "//: fn(&[u32]) -> u32\n|a|a.iter().sum()");
    let run = fixture.golf(&["post", "sum/a.fn"]).exits(0).says(&["of 100 cases"]);
    assert!((6000..8000).contains(&link_length(&run.stdout)));

    fixture
        .write("cases/h/all.args", format!("{:?}", ["a"; 479]))
        .write("cases/h/all.out", "a\n".repeat(479))
        .solution("h/echo", "fn main(){for a in std::env::args().skip(1){println!(\"{a}\")}}");
    fixture
        .golf(&["post", "h/echo"])
        .exits(0)
        .says(&["first 35 of the case's 479", "keeps its answers secret"]);
}
