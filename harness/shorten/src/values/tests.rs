//! Probes compiled and run for real, and the answers that come of them.

use std::process::Command;
use std::time::Duration;

use golf_judge::workspace::Source;

use super::*;
use crate::Effort;

/// Runs probes with rustc alone.
struct Rustc;

impl Verifier for Rustc {
    fn screen(&mut self, _: &[Source]) -> Result<Vec<bool>> {
        unreachable!("exploring only asks for outputs")
    }

    fn prove(&mut self, _: &Source, _: Effort) -> Result<bool> {
        unreachable!("exploring only asks for outputs")
    }

    fn outputs(&mut self, sources: &[Source]) -> Result<Vec<String>> {
        Ok(sources.iter().map(|source| output(source.text()).unwrap_or_default()).collect())
    }

    fn is_late(&self) -> bool {
        false
    }
}

fn output(source: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main.rs"), source).unwrap();
    let flags = ["--edition=2024", "-Coverflow-checks=off", "main.rs"];
    Command::new("rustc").args(flags).current_dir(&folder).output().unwrap();
    let printed = Command::new(folder.path().join("main")).output().ok()?;
    String::from_utf8(printed.stdout).ok()
}

/// The shortest program that one answer for the computation that starts with `start` makes of
/// `source`. It must print the same. Searches end at `max_length`, and never for lack of time.
fn best(source: &str, start: &str, max_length: usize) -> String {
    let candidate = &Candidate::starts(&Source::new(source)).nth(6).unwrap();
    let program = &candidate.program;
    let mut computations = sites::computations(program);
    computations.sort_by_key(|site| !site.text.len());
    let all: Vec<_> = computations.iter().collect();
    let recordings = probe::record(program, &all, &mut Rustc).unwrap();
    let wanted = all.iter().find(|site| site.text.starts_with(start)).unwrap();
    let mut discoveries = Discoveries::with_searchers(Searchers::start(1, &[Duration::MAX]));
    for (site, recording) in
        all.iter().zip(&recordings).filter(|(site, _)| site.text == wanted.text)
    {
        let mut tasks = tasks::syntheses(site, recording);
        tasks.iter_mut().for_each(|task| task.max_length = task.max_length.min(max_length));
        discoveries.tasks.insert(site.key.clone(), tasks.into_iter().map(Arc::new).collect());
    }
    discoveries.searchers.want(discoveries.tasks.values().flatten().cloned().collect());
    while discoveries.searchers.wait(Duration::from_secs(1)) {}
    assert!(discoveries.collect(&computations), "nothing found for {}", wanted.text);
    let edits = discoveries.propose(program).edits;
    let edited = edits.iter().map(|edit| Candidate::first(&edit.splice(program.source())).text);
    let best = edited.min_by_key(String::len).unwrap();
    assert_eq!(output(&best), output(source), "{best}");
    best
}

#[test]
fn a_block_becomes_an_expression_that_is_right_only_where_it_matters() {
    let divisor = "{let mut s=n%7+1;if n==12{s=2}s}";
    let source =
        format!(r#"fn main(){{for n in 1..101{{if n%{divisor}<1{{print!("{{}} ",n)}}}}}}"#);
    assert!(!best(&source, "{let mut s", 7).contains("let"));
}

#[test]
fn a_loop_that_computes_a_value_becomes_a_formula() {
    let source = r#"fn main(){for n in 0..30u64{let mut s=0;for i in 0..n{s+=2*i+1}print!("{} {} ",s,s+n)}}"#;
    assert!(!best(source, "let mut s=0;for", 5).contains("+="));
}

#[test]
fn branches_that_assign_become_one_change() {
    let source =
        r#"fn main(){let mut x=700;for n in 0..9{if n%2==0{x=x+n}else{x=x+n-1}print!("{} ",x*x)}}"#;
    assert!(best(source, "if", 4).contains("+="));
}

#[test]
fn an_index_is_searched_with_its_array_in_any_order() {
    let index = "if n%3==0{2}else if n%3==1{0}else{1}";
    let source =
        format!(r#"fn main(){{for n in 0..20usize{{print!("{{}}",["a","b","c"][{index}])}}}}"#);
    assert!(best(&source, "[", 18).contains(r#"["c","a","b"]["#));
}

#[test]
fn the_terms_of_a_condition_are_operands_unless_they_could_panic() {
    let terms = |source| {
        let site = sites::computations(&ParsedSource::parse(source).unwrap()).remove(0);
        let view = site.views.last().unwrap().iter();
        view.map(|&at| site.columns[at].text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(terms("|y|y%25>0||y%4<1"), ["y%25", "y%4"]);
    assert_eq!(terms("|y|y%25<1||99/y<1"), ["y", "y%25"]);
}

#[test]
fn operands_of_mixed_types_are_read_once_where_that_is_safe() {
    let source = r#"fn main(){let s=b"0246";for i in 0..9{if i<4&&s[i]>0{print!("{}",(s[i]-48)as usize/2+i)}}}"#;
    assert!(best(source, "(s[i]-48)as usize/2+", 4).len() < source.len() - 12);
}

#[test]
fn what_prints_jumps_or_assigns_is_no_expression_site() {
    let program = ParsedSource::parse(
        "|a,b|loop{f(a+10,{a+=1;a*b},if a>9{break}else{b},{print!(\"\");a/b})}",
    )
    .unwrap();
    let sites = sites::computations(&program).into_iter().filter(Computation::is_expression);
    assert_eq!(sites.map(|site| site.text).collect::<Vec<_>>(), ["a+10"]);
}

#[test]
fn tables_need_rows_that_are_all_there_are() {
    let complete = |output: &str, is_closed| probe::read(output, 1, is_closed)[0].is_complete;
    let [one, two] = ["@probe 0 u8=1 u8=2\n", "@probe 0 u8=2 u8=3\n"];
    assert!(complete(&[one, two].concat(), true));
    assert!(!complete(&[one, two, "@probe cut\n"].concat(), true));
    assert!(!complete(&[one, two, one].concat(), false));
    assert!(complete(&[one, two, two, one].concat(), false));
}

#[test]
fn a_shift_is_safe_only_by_a_bounded_amount() {
    let shifts = ["1>>a/c", "a+(1<<b)", "a>>4", "1>>p%5", "9>>a%99"].map(super::may_overshift);
    assert_eq!(shifts, [true, true, false, false, true]);
}
