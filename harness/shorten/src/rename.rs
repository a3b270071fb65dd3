//! New names for all bindings at once: distinct ones to work with, single letters to finish.

use std::collections::HashSet;

use golf_judge::tokens::Kind;

use super::edit::Edit;
use super::names::{Binding, Role};
use super::parsed::ParsedSource;

/// Gives each binding a name of its own, so that moving code never captures a variable.
pub fn distinct(program: &ParsedSource) -> String {
    let mut taken: HashSet<String> = fixed_names(program).map(str::to_owned).collect();
    let mut edit = Edit::default();
    for binding in program.bindings().filter(|binding| !binding.pinned) {
        let mut name = binding.name.clone();
        for number in 2.. {
            if taken.insert(name.clone()) {
                break;
            }
            name = format!("{}_{number}", binding.name);
        }
        edit = edit.replace_all(binding.mentions(), &name);
    }
    edit.splice(program.source())
}

/// Gives each binding one letter, its initial if that is free. Bindings that never meet may share.
pub fn letters(program: &ParsedSource) -> String {
    let bindings: Vec<&Binding> = program.bindings().collect();
    let mut reserved: HashSet<char> =
        fixed_names(program).filter_map(|name| name.parse().ok()).collect();
    let mut chosen: Vec<Option<char>> = vec![None; bindings.len()];
    let mut order: Vec<usize> = (0..bindings.len()).filter(|&at| !bindings[at].pinned).collect();
    // Constants go first because they share with nothing, then those already one letter long.
    order.sort_by_key(|&at| (bindings[at].role != Role::Constant, bindings[at].name.len() > 1));
    let mut edit = Edit::default();
    for at in order {
        let binding = bindings[at];
        let initial = binding.name.chars().find(char::is_ascii_alphabetic);
        chosen[at] = initial.into_iter().chain('a'..='z').chain('A'..='Z').find(|letter| {
            !reserved.contains(letter) && binding.rivals.iter().all(|&r| chosen[r] != Some(*letter))
        });
        reserved.extend(chosen[at].filter(|_| binding.role == Role::Constant));
        let name = chosen[at].map_or_else(|| format!("_{at}"), String::from);
        edit = edit.replace_all(binding.mentions(), &name);
    }
    edit.splice(program.source())
}

/// The words that renaming leaves alone, but for fields and methods, which clash with nothing.
fn fixed_names(program: &ParsedSource) -> impl Iterator<Item = &str> {
    let movable = program.bindings().filter(|binding| !binding.pinned);
    let moved: HashSet<usize> = movable.flat_map(Binding::mentions).map(|s| s.start).collect();
    let is_member = |start: usize| {
        let before = &program.source()[..start];
        before.ends_with('.') && !before.ends_with("..")
    };
    program
        .tokens()
        .filter(move |t| t.kind == Kind::Name && !moved.contains(&t.start) && !is_member(t.start))
        .map(|token| token.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortened(source: &str) -> String {
        letters(&ParsedSource::parse(&distinct(&ParsedSource::parse(source).unwrap())).unwrap())
    }

    #[test]
    fn letters_are_reused_only_where_nothing_is_hidden() {
        assert_eq!(
            shortened("fn main(){let sum=1;let size=2;for step in 0..size{go(step+sum)}}"),
            "fn main(){let s=1;let a=2;for a in 0..a{go(a+s)}}"
        );
    }

    #[test]
    fn names_in_format_strings_follow() {
        assert_eq!(
            shortened(r#"|value,width|print!("value {value:0width$} {}","{value}")"#),
            r#"|v,w|print!("value {v:0w$} {}","{value}")"#
        );
    }

    #[test]
    fn entry_points_fields_and_variants_keep_their_names() {
        assert_eq!(
            shortened("fn f(len:u8){match fold(len){None=>P{len},Some(x)|Ok(x)=>x}}fn fold(){}"),
            "fn f(len:u8){match a(len){None=>P{len},Some(x)|Ok(x)=>x}}fn a(){}"
        );
    }

    #[test]
    fn a_constant_shares_its_letter_with_nothing() {
        assert_eq!(
            shortened("const top:u8=1;|ten|match ten{top=>[0;top],two=>two}"),
            "const t:u8=1;|a|match a{t=>[0;t],a=>a}"
        );
    }

    #[test]
    fn shadowed_names_are_made_distinct() {
        let program = ParsedSource::parse("|x|{let x=x+1;if let Some(x)=x{x}else{x}}").unwrap();
        assert_eq!(distinct(&program), "|x|{let x_2=x+1;if let Some(x_3)=x_2{x_3}else{x_2}}");
    }

    #[test]
    fn more_names_than_letters_stay_apart() {
        let names: Vec<_> = (0..60).map(|number| format!("v{number}")).collect();
        let short = shortened(&format!("|{}|0", names.join(",")));
        assert_eq!(short.split(['|', ',']).collect::<HashSet<_>>().len(), 62);
    }
}
