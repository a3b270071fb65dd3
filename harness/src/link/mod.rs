//! Links that carry a program: Attempt This Online, Try It Online and the Rust Playground.

mod ato;
mod payload;
mod playground;
mod tio;

use anyhow::{Context, Result, ensure};
pub use ato::{Attempt, MOST_ARGUMENTS};
use golf_judge::signature::split_line;
use golf_judge::workspace::{MAX_SOURCE, Source};
use payload::{Linked, RUST};

/// Takes the host, and the rest of the link.
type ReadLink = fn(&str, &str) -> Result<Linked>;

/// Whether `text` is an address. No Rust source starts like one, though it may hold one.
pub fn is_link(text: &str) -> bool {
    let (has_scheme, host, rest) = split(text);
    has_scheme || (reader(&host).is_some() && rest.starts_with(['/', '?', '#']))
}

/// The source itself, or the code in it if it is a link, with a note on what is left out.
pub fn follow_link(source: Source) -> Result<(Source, Option<&'static str>)> {
    if !is_link(source.text()) {
        return Ok((source, None));
    }
    let Linked { language, code, is_wrapped, .. } = read(source.text())?;
    ensure!(language == RUST, "the link holds `{language:.40}` code; give one for Rust");
    ensure!(!code.trim().is_empty(), "the link's code is empty; open it, and copy a new link");
    ensure!(
        code.len() as u64 <= MAX_SOURCE.0,
        "the link's code is larger than {MAX_SOURCE}; shorten it"
    );
    let note = "the link's header and footer are not counted, so they are left out";
    Ok((Source::new(&code), is_wrapped.then_some(note)))
}

/// As [`follow_link`], for a function with its own signature, which a link has in its header.
pub fn follow_function_link(source: Source) -> Result<(Source, Option<&'static str>)> {
    let stated_type = read(source.text()).ok().and_then(|linked| linked.stated_type);
    let (code, note) = follow_link(source)?;
    Ok(match stated_type.filter(|_| split_line(code.text()).is_none()) {
        Some(stated) => (Source::new(&format!("//: {stated}\n{}", code.text())), None),
        None => (code, note),
    })
}

fn read(link: &str) -> Result<Linked> {
    let (_, host, rest) = split(link);
    let read = reader(&host).context(
        "golf reads only links to Attempt This Online, TIO and the Rust Playground; \
         save the code as a file",
    )?;
    read(&host, rest)
}

fn reader(host: &str) -> Option<ReadLink> {
    match host {
        ato::HOST => Some(|_, rest| ato::read(rest)),
        playground::HOST => Some(|_, rest| playground::read(rest)),
        _ if host == tio::HOST || host.ends_with(tio::FORMER_HOST) => Some(tio::read),
        _ => None,
    }
}

/// Whether there is a web scheme; the host, in lower case; and all that follows it.
fn split(link: &str) -> (bool, String, &str) {
    let link = link.trim();
    let is_web =
        |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    let after_scheme = link.split_once("://").filter(|(scheme, _)| is_web(scheme));
    let address = after_scheme.map_or(link, |(_, address)| address);
    let is_in_host = |c: char| c.is_ascii_alphanumeric() || ".-".contains(c);
    let (host, rest) = address.split_at(address.find(|c| !is_in_host(c)).unwrap_or(address.len()));
    (after_scheme.is_some(), host.to_lowercase().trim_start_matches("www.").into(), rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = r#"print!("é{}",6*7)"#;
    const PROGRAM: &str = r#"fn main(){print!("é{}",6*7)}"#;
    /// Each holds `CODE` between a header and a footer.
    const DEFLATED: [&str; 4] = [
        "https://tio.run/##KyotLvmflqeQm5iZp6FZ/b@gKDOvRFFD6fDK6lolHTMtc83/tf8z8/5X/K/8l5yWk5he/F/XHwA",
        "https://ato.pxeger.com/run?0=m7mkqLS4ZFVankJuYmaehmb10tKSNF2LTQVFmXklihpKh1dW1yrpmGmZa0IkFtZC6EWZeRAGAA",
        "https://ato.pxeger.com/run?1=m72kqLS4ZFm0kq6_UuyqtDyF3MTMPA3N6qWlJWm6FpsKijLzShQ1lA6vrK5V0jHTMteESCyshdAro5UqlHSUKpViF2XmQYQA",
        "https://ato.pxeger.com/run?1=m7OkqLS4ZBWISFZIzk9JXZWWp5CbmJmnoVm9tLQkTddiU0FRZl6JoobS4ZXVtUo6ZlrmmhCJhbUQemW0UoWSjlKlUuyizDyIEIQEAA",
    ];

    fn code(text: &str) -> Result<String> {
        follow_link(Source::new(text)).map(|(source, _)| source.text().into())
    }

    #[test]
    fn deflated_links_are_read_however_they_were_copied() {
        for link in DEFLATED {
            assert!(follow_link(Source::new(link)).unwrap().1.is_some());
            for copied in [
                link.into(),
                format!(" {link}\r\n"),
                format!("{}\n{}", &link[..60], &link[60..]),
                link.replace("https://", ""),
                link.replace("https://", "HTTP://www."),
                link.replace("##", "#%23").replace('@', "%40"),
                link.replace("run?", "run?L=rust&").replace("IEIQEAA", "IEIQEAA%3D=#top"),
            ] {
                assert_eq!(code(&copied).unwrap(), CODE, "{copied}");
            }
        }
    }

    #[test]
    fn plain_links_are_read() {
        let old = "code=Zm4gbWFpbigpe3ByaW50ISgiw6l7fSIsNio3KX0&input=aW4&args=eA+eQ";
        let query = "code=fn+main%28%29%7Bprint%21%28%22%C3%A9%7B%7D%22%2C6*7%29%7D";
        for link in [
            format!("https://tio.run/#rust#{old}"),
            format!("https://tio.run/nexus/rust#{old}&debug=on"),
            format!("http://rust.tryitonline.net/#{old}"),
            format!("https://play.rust-lang.org/?mode=release&gist=1&{query}&edition=2021"),
        ] {
            assert_eq!(code(&link).unwrap(), PROGRAM, "{link}");
        }
        assert_eq!(code("play.rust-lang.org?code=6%2B7+").unwrap(), "6+7 ");
    }

    #[test]
    fn a_link_cut_anywhere_is_refused() {
        for link in DEFLATED {
            (8..link.len() - 1).for_each(|end| assert!(code(&link[..end]).is_err(), "{end}"));
        }
    }

    #[test]
    fn a_source_that_holds_a_link_is_a_source() {
        for link in DEFLATED {
            for source in [format!("//{link}\n{PROGRAM}"), format!("||\"{link}\"")] {
                assert_eq!(code(&source).unwrap(), source);
            }
        }
    }

    #[test]
    fn each_kind_of_bad_link_is_named() {
        for (link, cause) in [
            ("https://example.com/run?1=AA", "reads only links to"),
            ("https://tio.run.example.com/##AA", "reads only links to"),
            ("https://ato.pxeger.com/run?2=AA", "holds no program"),
            ("https://tio.run/#rust", "holds no program"),
            ("https://tio.run/#jelly#code=MQ", "holds `jelly` code"),
            ("https://tio.run/#rust#code=&input=MQ", "code is empty"),
            ("https://play.rust-lang.org/?gist=1a", "only names a gist"),
            ("https://play.rust-lang.org/?code=%ff", "not UTF-8"),
        ] {
            let complaint = code(link).unwrap_err().to_string();
            assert!(complaint.contains(cause), "{cause}: {complaint}");
        }
    }
}
