//! Whether a function can keep anything from one call to the next. Each way must be named to be
//! used, so the tokens tell. A false alarm costs only time.

use crate::tokens::code_tokens;
use crate::workspace::Function;

/// Places that outlive a call, and the roots of every path that leads to std's own.
const DOORS: [&str; 8] =
    ["static", "thread_local", "leak", "unsafe", "extern", "std", "core", "alloc"];

pub(super) fn can_remember(function: &Function, source: &str) -> bool {
    let has_door = |code| {
        code_tokens(code).iter().any(|token| DOORS.contains(&token.text.trim_start_matches("r#")))
    };
    let Function::Declared { signature, call } = function else { return has_door(source) };
    // Anything but a function pointer may have captured variables.
    let is_pointer = code_tokens(signature).first().is_some_and(|first| first.text == "fn");
    !is_pointer || has_door(source) || has_door(call)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Rule;
    use crate::workspace::Config;

    fn remembers(signature: &str, call: &str, source: &str) -> bool {
        can_remember(&Function::Declared { signature: signature.into(), call: call.into() }, source)
    }

    #[test]
    fn each_place_to_keep_something_is_seen() {
        for source in [
            "static A:u8=0;||A",
            "||{thread_local!(static A:u8=0);0}",
            "||r#std::panic::take_hook()",
            "use::std::*;||io::stdin().lines()",
            "||vec![0].leak()",
            "||unsafe{0}",
        ] {
            assert!(remembers("fn()", "f()", source), "{source}");
        }
        assert!(remembers("&mut dyn FnMut()", "f()", "let mut n=0;&mut move||n+=1"));
        assert!(remembers("fn(&mut u8)", "static mut A: u8 = 0; f(unsafe { &mut A })", "|a|*a+=1"));
    }

    #[test]
    fn only_a_function_that_could_remember_is_called_again() {
        let (config, form) =
            (Config::default(), toml::from_str("type='fn()'\ncall='f()'").unwrap());
        let calls = |source| Rule::for_source(&config, &form, source).calls();
        assert_eq!([calls("||()"), calls("static A:()=();||A")], [1, 3]);
    }

    #[test]
    fn a_function_of_its_arguments_alone_raises_no_alarm() {
        assert!(!remembers("fn(&'static str)", "f(input)", "|s:&'static str|print!(\"{s} std\")"));
    }
}
