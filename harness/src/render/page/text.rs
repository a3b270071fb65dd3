//! Foreign text on the page: escaped, and with nothing hidden.

use golf_judge::tokens::{Kind, tokens};
use golf_judge::visible::{escaped, is_printable};
use maud::{Markup, html};

/// Control and bidi characters become marked escapes; line ends and tabs stay.
pub fn text(text: &str) -> Markup {
    let is_hidden = |c: char| !(is_printable(c) || c == '\n' || c == '\t');
    html! {
        @for piece in text.split_inclusive(is_hidden) {
            @let shown = piece.trim_end_matches(is_hidden);
            (shown)
            @for hidden in piece[shown.len()..].chars() {
                span.escape { (escaped(hidden)) }
            }
        }
    }
}

pub fn highlighted(source: &str) -> Markup {
    let tokens = tokens(source);
    let class = |index: usize| match tokens[index].kind {
        Kind::Keyword | Kind::Lifetime => Some("keyword"),
        Kind::Number => Some("number"),
        Kind::Text => Some("string"),
        Kind::Comment => Some("comment"),
        Kind::Name if tokens.get(index + 1).is_some_and(|next| matches!(next.text, "(" | "!")) => {
            Some("call")
        }
        Kind::Name | Kind::Space | Kind::Open | Kind::Close | Kind::Punct => None,
    };
    html! {
        @for (index, token) in tokens.iter().enumerate() {
            @match class(index) {
                Some(class) => span class=(class) { (text(token.text)) },
                None => (text(token.text)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_hidden_characters_are_shown() {
        assert_eq!(
            text("<é>\n\u{202e}\0&").into_string(),
            "&lt;é&gt;\n<span class=\"escape\">\\u{202e}</span><span class=\"escape\">\\0</span>&amp;"
        );
    }

    #[test]
    fn tokens_are_coloured_by_kind() {
        assert_eq!(
            highlighted("let a=f(1<'<')").into_string().replace("span class=", "").replace('"', ""),
            "<keyword>let</span> a=<call>f</span>(<number>1</span>&lt;<string>'&lt;'</span>)"
        );
    }
}
