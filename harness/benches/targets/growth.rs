//! Whether the work on awkward text grows no faster than the text.

use crate::lab::{GOLF, Lab, measure_any, processor_seconds};
use crate::table::Goal::AtMost;
use crate::table::Table;

/// The size of the smaller text, and how many times larger the other is. Quadratic work would take
/// 256 times as long.
const BYTES: usize = 16_000;
const GROWTH: usize = 16;
const MOST_SLOWDOWN: f64 = 32.0;

/// A command, and what it is given: runs of `pieces`, in the place of each `@` in a file.
struct Reader {
    what: &'static str,
    file: (&'static str, &'static str),
    command: &'static [&'static str],
    pieces: &'static [&'static str],
}

const CASES: (&str, &str) = ("cases/pasted/cases.txt", "@");
const ANSWER: &str = "solutions/echo/other.rs";
const PAGE: &[&str] = &["report", "echo", "--out=page.html"];
const READERS: &[Reader] = &[
    Reader {
        what: "lines of pasted cases",
        file: CASES,
        command: &["versions", "pasted"],
        pieces: &[
            "[1,\n",
            "a\n",
            "1 ->\n",
            "Input: 1\n",
            "Output:\n",
            "Truthy:\n",
            "\n",
            "a:\n",
            "1 2\n3 4 -> 5\n\n",
            "1 -> *\n     *\n",
            "a  b\n",
            "|a|b|\n",
            "f(1) = 2\n",
            "It is so for n = 1 here.\n",
            "IN 1\nOUT 2\n",
        ],
    },
    Reader {
        what: "one line of pasted cases",
        file: (CASES.0, "@ -> @\nIn: @"),
        command: &["versions", "pasted"],
        pieces: &["-", "->", "(", "'", " \"", " out", "1 ", "a ", " #", "n=", "a  ", "|"],
    },
    Reader {
        what: "an output's diff",
        file: ("cases/echo/a.in", "c\n@c"),
        command: &["run", "echo/cat", "--case=a"],
        pieces: &["a\n", "\n", " ", "b", "##[", "##a", "[", "::", "\u{301}"],
    },
    Reader {
        what: "a source's loopholes and colours",
        file: (ANSWER, "@ macro_rules! file{} env!()"),
        command: PAGE,
        pieces: &["file!();", "asm!", "#[", "{", "\0", "\"", "a(", "/*", "<"],
    },
    Reader {
        what: "a source's format strings",
        file: (ANSWER, "fn main(){stringify!(print!(\"@}\"));print!(\"a\")}"),
        command: &["shorten", "echo/other", "--budget=1ms"],
        pieces: &["{{", "{a}", "{", "a$", "\\\\u"],
    },
    Reader {
        what: "`golf show`",
        file: (ANSWER, "@"),
        command: &["show", "echo/other"],
        pieces: &["{", "};", "(", "A<", ">", "|", "/*", "/**/ ", "r#\"", "##["],
    },
    Reader {
        what: "`golf diff`",
        file: (ANSWER, "y @ z @ 1"),
        command: &["diff", "old.rs", "echo/other"],
        pieces: &["a+", "1,", "{", "b;c", " "],
    },
    Reader {
        what: "a statement",
        file: ("cases/echo/README.md", "@"),
        command: PAGE,
        pieces: &["![", "](a)", "[a]", "> ", "*a ", "`", "<a ", "|a", "- ", "\n", "](mailto:a)"],
    },
    Reader {
        what: "a puzzle's words in Markdown",
        file: ("cases/echo/puzzle.toml", "domain = \"@\""),
        command: &["scores", "echo", "--markdown"],
        pieces: &["`", "a`", "|", "##["],
    },
];

pub fn run(table: &mut Table) {
    for reader in READERS {
        let pairs = reader.pieces.iter().zip(reader.pieces.iter().cycle().skip(1));
        let runs = pairs
            .flat_map(|(a, b)| [[a.to_string(), b.to_string()], [[*a, b].concat(), "".into()]]);
        let worst = runs.map(|runs| reader.slowdown(&runs)).fold(0.0, f64::max);
        let what = format!("{}: the most time for {GROWTH} times the text", reader.what);
        table.target(&what, worst, "×", AtMost(MOST_SLOWDOWN));
    }
}

impl Reader {
    fn slowdown(&self, runs: &[String; 2]) -> f64 {
        let lab = Lab::empty();
        lab.write("cases/echo/a.in", "a");
        lab.write("cases/echo/a.out", "a");
        lab.write(
            "solutions/echo/cat.rs",
            "fn main(){std::io::copy(&mut std::io::stdin(),&mut std::io::stdout());}",
        );
        lab.golf(&["check"]);
        let (path, template) = self.file;
        // A puzzle's settings may not be as long as the rest.
        let bytes = if path.ends_with(".toml") { BYTES / 4 } else { BYTES };
        let [small, large] = [bytes, bytes * GROWTH].map(|bytes| {
            let text = runs.each_ref().map(|run| run.repeat(bytes / runs.concat().len())).concat();
            lab.write(path, template.replace('@', &text));
            lab.write("old.rs", format!("x {text} x {text}"));
            let mut golf = lab.command(GOLF, self.command);
            processor_seconds(|| {
                measure_any(&mut golf, |status| matches!(status, Some(0..=2))).unwrap()
            })
            .0
        });
        large / small
    }
}
