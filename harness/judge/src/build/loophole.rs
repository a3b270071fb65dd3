//! Names the ways of getting help from bytes that are not counted.
//!
//! The jail is what stops them. These checks give the verdict its name, and hold where there is
//! no jail: first on tokens, then on what rustc says it read, which no renaming can hide.

use std::collections::HashSet;

use super::{Diagnostic, Rejection, Unit};
use crate::tokens::{Kind, Token, code_tokens};

const MACROS: [(&str, &str); 7] = [
    ("include", "reads another file"),
    ("include_str", "reads another file"),
    ("include_bytes", "reads another file"),
    ("env", "reads the compiler's environment"),
    ("option_env", "reads the compiler's environment"),
    ("file", "reads the file's name"),
    ("module_path", "reads the crate's name"),
];

fn loophole(what: String) -> Rejection {
    let message = format!("{what}, and only counted bytes may help an answer");
    Rejection { is_loophole: true, message, errors: Vec::new(), is_lasting: true }
}

pub fn in_source(unit: &Unit) -> Option<Rejection> {
    let tokens = code_tokens(unit.own_text());
    (outside_macro(&tokens).or_else(|| outside_attribute(&tokens)))
        .or_else(|| assembler_include(&tokens))
        .or_else(|| unit.has_driver().then(|| closed_driver(&tokens)).flatten())
        .map(loophole)
}

pub fn in_dependencies(dep_info: &str) -> Option<Rejection> {
    let what = dep_info.lines().find_map(|line| match line.strip_prefix("# env-dep:") {
        Some(variable) => Some(format!("it reads the variable {}", variable.split('=').next()?)),
        None => Some(format!("it reads the file {}", line.split_once(": ")?.1.trim()))
            .filter(|what| !what.ends_with("file ")),
    });
    what.map(|what| loophole(format!("{what} while compiling")))
}

pub fn in_errors(errors: &[Diagnostic]) -> Option<Rejection> {
    let signs = [
        "couldn't read `",
        "cannot resolve relative path",
        "environment variable `",
        "Could not find incbin file",
    ];
    let error =
        errors.iter().find(|error| signs.iter().any(|sign| error.message.starts_with(sign)))?;
    Some(loophole(format!("it reaches outside its source ({})", error.message)))
}

fn name<'a>(token: &Token<'a>) -> &'a str {
    token.text.trim_start_matches("r#")
}

fn outside_macro(tokens: &[Token]) -> Option<String> {
    let defined = tokens.windows(3).filter(|start| start[0].text == "macro_rules");
    let own: HashSet<&str> = defined.map(|start| name(&start[2])).collect();
    let calls = tokens.windows(3).filter(|call| call[1].text == "!" && call[2].kind == Kind::Open);
    (calls.filter_map(|call| MACROS.iter().find(|(known, _)| *known == name(&call[0]))))
        .find(|(called, _)| !own.contains(called))
        .map(|(called, effect)| format!("`{called}!` {effect}"))
}

fn outside_attribute(tokens: &[Token]) -> Option<String> {
    let mut inside = false;
    tokens.windows(2).find_map(|pair| {
        inside = pair[0].text == "#" || (inside && pair[0].text != "]");
        match (name(&pair[0]), pair[1].text) {
            ("path", "=") if inside => Some("`#[path]` reads another file".into()),
            ("link", "(") if inside => Some("`#[link]` brings in a linked object".into()),
            _ => None,
        }
    })
}

fn assembler_include(tokens: &[Token]) -> Option<String> {
    let is_assembler = |token: &Token| ["asm", "global_asm", "naked_asm"].contains(&name(token));
    let call = tokens.windows(2).position(|pair| is_assembler(&pair[0]) && pair[1].text == "!")?;
    let mut texts = tokens[call..].iter().filter(|token| token.kind == Kind::Text);
    texts.find_map(|token| {
        let directive =
            [".incbin", ".include"].into_iter().find(|d| token.text.to_lowercase().contains(d));
        Some(format!("`{}` reads another file", directive?))
    })
}

/// A bracket that closes the driver's block. One of the wrong shape is left for rustc to report.
fn closed_driver(tokens: &[Token]) -> Option<String> {
    let mut depth = 0;
    let escape = tokens.iter().find(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth < 0
    });
    escape.filter(|token| token.text == "}").map(|_| "a `}` closes the form's driver".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Driver;

    #[test]
    fn each_loophole_is_named() {
        for (source, named) in [
            ("std::include_str /**/ ! [\"x\"]", "`include_str!`"),
            ("r#env!(\"X\")", "`env!`"),
            ("#[cfg_attr(all(),path=\"x\")]mod m;", "`#[path]`"),
            ("#[link(name=\"x\")]extern{}", "`#[link]`"),
            ("global_asm!(\".INCBIN \\\"x\\\"\");", "`.incbin`"),
            ("|_|()};fn g(){", "closes the form's driver"),
        ] {
            let driver = Driver { header: "{".into(), footer: "}".into() };
            assert!(in_source(&Unit::within(&driver, source)).unwrap().message.contains(named));
        }
    }

    #[test]
    fn the_same_words_as_text_or_names_are_fine() {
        for source in [
            "if file!=(env){\"include!(x) .incbin\"} // env!(x)",
            "#[inline]fn link(){let path=1;link()}",
            "macro_rules! file{()=>{}}file!();",
        ] {
            assert!(in_source(&Unit::whole(source)).is_none(), "{source}");
        }
    }
}
