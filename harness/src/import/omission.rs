//! What an import could not carry over.

use std::fmt;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    Interactive,
    /// A kind of Kattis problem that is not one run with one output.
    Kind(String),
    CustomValidator,
    /// A flag that the default validator of Kattis does not have.
    Flag(String),
    /// The file that stands in for stdin.
    InputFile(String),
    /// The file that stands in for stdout.
    OutputFile(String),
    CaseExtras,
    IncludedCode,
    /// The source's key, and its value.
    Limit(&'static str, String),
    /// A folder of `data/` that holds no test cases.
    Folder(String),
    Statement,
    /// A statement from code.golf, and what in it could not be read.
    Preamble(String),
    Pictures,
    Link,
    Outputs,
}

impl Omission {
    /// Whether a `judge.rs` can make up for it.
    pub fn needs_a_judge(&self) -> bool {
        *self == Self::CustomValidator
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Self::Interactive => {
                "the interactive dialogue: each input is given whole, so verdicts may mean nothing"
            }
            Self::Kind(kind) => {
                &format!("the type `{kind}`: an answer runs once, and passes or fails")
            }
            Self::CustomValidator => "the custom validator: only the stored output passes",
            Self::Flag(flag) => &format!("the validator flag `{flag}`, which has no known meaning"),
            Self::InputFile(name) => &format!("input from the file `{name}`: answers read stdin"),
            Self::OutputFile(name) => &format!("output to the file `{name}`: answers write stdout"),
            Self::CaseExtras => "the cases' own arguments and files: answers get only the .in",
            Self::IncludedCode => "the code in include/: each answer is a whole program",
            Self::Limit(key, value) => &format!("`{key}` of {value}, which is not a usable limit"),
            Self::Folder(name) => &format!("data/{name}: only sample/ and secret/ hold test cases"),
            Self::Statement => "the statement, which is not Markdown: write it in README.md",
            Self::Preamble(why) => &format!("the full statement, as {why}: read it on the site"),
            Self::Pictures => "the statement's pictures: copy them beside README.md",
            Self::Link => "the URL, which is not a plain web address",
            Self::Outputs => "expected output, as all of it is empty: printing nothing passes",
        };
        f.write_str(text)
    }
}
