//! Verdicts, and all that is known of a failure. Their JSON is a promise to scripts.

use serde::{Deserialize, Serialize};

use super::diff::Line;
use crate::case::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongAnswer,
    Crash,
    Timeout,
    OutputLimit,
    MemoryLimit,
    CompileError,
    Loophole,
    /// It differs from the reference on a derived input, which may not be legal.
    Disputed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub verdict: Verdict,
    /// In the puzzle's own spelling, as `golf run` takes it.
    pub input: String,
    /// The exact arguments of a case that has some.
    pub args: Option<Vec<String>>,
    /// On a hole, the first of them whose output is wrong.
    pub argument: Option<String>,
    /// The arguments as a function with its own signature got them, such as `f(b"1 2")`.
    pub call: Option<String>,
    /// The right output nearest to `output`. Both are cut at [`Failure::LONGEST_TEXT`].
    pub expected: String,
    pub output: String,
    /// What another run printed for the same input, if the output varies.
    pub other_output: Option<String>,
    /// How it ended, then the start of stderr; or the compiler's complaint.
    pub message: String,
    /// The stored case, unless the input was generated.
    pub case: Option<String>,
    pub diff: Vec<Line>,
    /// Whether the machine may have caused it, so that it must not be cached.
    #[serde(skip)]
    pub is_transient: bool,
}

/// The failure of one among several inputs.
#[derive(Clone, Debug)]
pub struct FailureAt {
    pub index: usize,
    pub failure: Failure,
}

impl Verdict {
    /// As in the JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::CompileError => "compile-error",
            Self::Loophole => "loophole",
            Self::Disputed => "disputed",
        }
    }
}

impl Failure {
    pub const LONGEST_TEXT: usize = 64 * 1024;

    /// A failure with no input or output yet.
    pub fn new(verdict: Verdict, message: String) -> Self {
        let [input, expected, output] = Default::default();
        Self {
            verdict,
            input,
            expected,
            output,
            message,
            args: None,
            argument: None,
            call: None,
            other_output: None,
            case: None,
            diff: Vec::new(),
            is_transient: false,
        }
    }

    /// The start of an output, as a failure holds it.
    pub fn excerpt(text: &[u8]) -> String {
        String::from_utf8_lossy(&text[..text.len().min(Self::LONGEST_TEXT)]).into()
    }

    pub fn varies(&mut self, other_output: String) {
        self.message = format!("its output varies from run to run\n{}", self.message).trim().into();
        self.other_output = Some(other_output);
    }

    /// Its input, as a generated one is kept.
    pub fn packed_input(&self) -> Vec<u8> {
        let args = self.args.as_deref().map(Input::joined);
        Input { text: self.input.as_bytes(), args: args.as_deref() }.packed().into()
    }

    /// Whether the solution got as far as running.
    pub fn has_input(&self) -> bool {
        !matches!(self.verdict, Verdict::CompileError | Verdict::Loophole)
    }
}
