//! A golfed source laid out one statement a line. It needs no parser, so a closure or a source
//! that does not compile spreads as well as any other.

use golf_judge::tokens::{Kind, Token, tokens};

use super::generics::{Marked, mark_generics};

#[derive(Default)]
pub struct SpreadLine {
    pub depth: usize,
    pub text: String,
    /// How many bytes of the source it stands for.
    pub bytes: usize,
}

pub fn spread(source: &str) -> Vec<SpreadLine> {
    let mut lines: Vec<SpreadLine> = Vec::new();
    let mut open: Vec<&str> = Vec::new();
    let (mut previous, mut spaces) = (None::<Placed>, 0);
    let (mut in_parameters, mut depth) = (false, 0);
    for Marked { token, is_angle } in mark_generics(&tokens(source)) {
        if token.kind == Kind::Space {
            spaces += token.text.len();
            continue;
        }
        let after_value = previous.is_some_and(|previous| previous.ends_value);
        let is_bar = token.text == "|" && (in_parameters || !after_value);
        in_parameters ^= is_bar;
        let placed = match is_angle {
            true => Placed::angle(token),
            false => Placed::new(token, after_value && !is_bar, is_bar && !in_parameters),
        };
        let in_block = open.last().is_none_or(|&bracket| bracket == "{");
        if token.kind == Kind::Close {
            depth -= usize::from(open.pop() == Some("{"));
        }
        if previous.is_none_or(|previous| previous.breaks_before(&token, in_block)) {
            lines.push(SpreadLine { depth, ..SpreadLine::default() });
        }
        let line = lines.last_mut().expect("the first token starts a line");
        if !line.text.is_empty()
            && previous.is_some_and(|previous| previous.is_spaced_from(&placed))
        {
            line.text.push(' ');
        }
        line.text += token.text;
        line.bytes += std::mem::take(&mut spaces) + token.text.len();
        if token.kind == Kind::Open {
            open.push(token.text);
            depth += usize::from(token.text == "{");
        }
        previous = Some(placed);
    }
    lines.last_mut().into_iter().for_each(|line| line.bytes += spaces);
    lines
}

/// A token, and the part that it plays where it stands.
#[derive(Clone, Copy)]
struct Placed<'a> {
    token: Token<'a>,
    is_infix: bool,
    /// Whether it is a bracket of generics.
    is_angle: bool,
    ends_parameters: bool,
    ends_value: bool,
}

impl<'a> Placed<'a> {
    fn new(token: Token<'a>, after_value: bool, ends_parameters: bool) -> Self {
        let is_tight =
            [".", "::", ",", ";", ":", "?", "!", "..", "..=", "#", "$"].contains(&token.text);
        let is_infix = token.kind == Kind::Punct && !is_tight && (after_value || token.text == "=");
        let ends_value = matches!(token.kind, Kind::Name | Kind::Number | Kind::Text | Kind::Close)
            || ["?", "self", "true", "false"].contains(&token.text);
        Self { token, is_infix, is_angle: false, ends_parameters, ends_value }
    }

    fn angle(token: Token<'a>) -> Self {
        let ends_value = token.text == ">";
        Self { token, is_infix: false, is_angle: true, ends_parameters: false, ends_value }
    }

    fn breaks_before(&self, next: &Token, in_block: bool) -> bool {
        match (self.token.text, next.text) {
            ("{", "}") | ("}", "else" | "as") => false,
            ("{", _) | (_, "}") => true,
            (";", _) => in_block,
            ("}", _) => !matches!(next.kind, Kind::Close | Kind::Punct) && next.text != "{",
            _ => self.token.kind == Kind::Comment,
        }
    }

    fn is_spaced_from(&self, next: &Placed) -> bool {
        let (this, that) = (self.token, next.token);
        let is_word = |token: Token| !matches!(token.kind, Kind::Open | Kind::Close | Kind::Punct);
        if that.kind == Kind::Close || [",", ";", ".", "::", "?"].contains(&that.text) {
            return false;
        }
        let takes_generics = ["impl", "for"].contains(&this.text) && next.is_angle;
        if takes_generics
            || (next.is_angle && that.text == ">")
            || (this.text, that.text) == ("fn", "(")
        {
            return false;
        }
        (self.is_infix || next.is_infix || self.ends_parameters)
            || [",", ";", ":"].contains(&this.text)
            || this.kind == Kind::Keyword
            || (that.text == "{" && this.kind != Kind::Open)
            || (self.ends_value && is_word(that))
            || (is_word(this) && is_word(that))
    }
}

#[cfg(test)]
mod tests {
    use golf_judge::tokens::code_tokens;

    use super::*;

    #[test]
    fn statements_get_lines_and_operators_get_room() {
        let source = "|a,b|{for i in[0;2]{if a< -1{f(|x|x|-b)}else{print!(\"{i}\")}}a*=2;}";
        let lines: Vec<_> =
            spread(source).iter().map(|line| "  ".repeat(line.depth) + &line.text).collect();
        let expected = [
            "|a, b| {",
            "  for i in [0; 2] {",
            "    if a < -1 {",
            "      f(|x| x | -b)",
            "    } else {",
            "      print!(\"{i}\")",
            "    }",
            "  }",
            "  a *= 2;",
            "}",
        ];
        assert_eq!(lines, expected);
    }

    #[test]
    fn generics_are_tight_and_comparisons_are_not() {
        for spaced in [
            "let v: Vec<Vec<(u8, [i8; 2])>> = s.collect::<Vec<_>>()",
            "fn f<'a, T: Into<u8> + Copy>(a: Option<&'a T>) -> Box<dyn Fn(u8) -> u8>",
            "impl<T> A for B<T, fn(u8)>",
            "|v: &mut Vec<u8>| <[u8]>::len(v) < s.sum::<usize>() >> 1",
            "Vec::<<T as A>::B>::new()",
            "f(a < b, c > d, N < x, y > 2, MAX << 1, M >> x)",
            "N < 3 && x >= y || (N < x) > (y)",
        ] {
            let golfed = golf_shorten::minify(spaced);
            assert_eq!(spread(&golfed)[0].text, spaced);
        }
    }

    #[test]
    fn no_byte_and_no_token_is_lost() {
        let mut rng = fastrand::Rng::with_seed(6);
        let pieces = [
            "{",
            "}",
            "(",
            ")",
            ";",
            "|",
            "-",
            " a",
            "<",
            ">",
            " V",
            "=",
            " if ",
            " 1 ",
            " \"{\n\" ",
            "//c\n",
            " ",
        ];
        for _ in 0..2000 {
            let source: String =
                (0..12).map(|_| rng.choice(pieces).unwrap()).chain([";"]).collect();
            let lines = spread(&source);
            assert_eq!(lines.iter().map(|line| line.bytes).sum::<usize>(), source.len());
            let spread: String = lines.iter().map(|line| line.text.clone() + "\n").collect();
            let texts = |text| code_tokens(text).iter().map(|token| token.text).collect::<String>();
            assert_eq!(texts(&spread), texts(&source));
        }
    }
}
