//! The JSON that the Competitive Companion browser extension sends.

use anyhow::{Context, Result, anyhow, bail, ensure};
use golf_judge::problem::Problems;
use golf_judge::workspace::decode;
use serde::Deserialize;
use serde_json::Value;

use super::cases::{ForeignCase, Given, case_text};
use super::omission::Omission;
use super::puzzle::Foreign;

const EXPECTED: &str = "import one problem as Competitive Companion sends it, or a folder of cases";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SentProblem {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<Value>,
    /// In MB, by which judges mean MiB.
    memory_limit: Option<Value>,
    input: Option<SentStream>,
    output: Option<SentStream>,
    tests: Vec<SentTest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SentStream {
    r#type: String,
    #[serde(alias = "pattern")]
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct SentTest {
    input: Option<String>,
    output: Option<String>,
}

/// `shown` names the source in errors.
pub fn read(bytes: &[u8], shown: &str, verbatim: bool) -> Result<Foreign> {
    let problem = parse(bytes).with_context(|| shown.to_owned())?;
    let (mut cases, mut problems) = (Vec::new(), Problems::default());
    let width = problem.tests.len().to_string().len();
    for (place, test) in (1..).zip(problem.tests) {
        let case = test.into_case(format!("sample-{place:0width$}"), verbatim);
        cases.extend(problems.keep(case.with_context(|| format!("{shown}: test {place}"))));
    }
    let mut limit = |value, key| problems.keep(number(value, key).context(shown.to_owned()))?;
    let milliseconds = limit(problem.time_limit, "timeLimit");
    let memory_mib = limit(problem.memory_limit, "memoryLimit");
    problems.into_result()?;
    let omissions = [
        (problem.interactive == Some(true)).then_some(Omission::Interactive),
        problem.input.and_then(SentStream::file).map(Omission::InputFile),
        problem.output.and_then(SentStream::file).map(Omission::OutputFile),
    ];
    Ok(Foreign {
        format: "Competitive Companion JSON",
        title: problem.name,
        url: problem.url,
        seconds: milliseconds.map(|milliseconds| milliseconds / 1000.0),
        memory_mib,
        verbatim,
        cases,
        omissions: omissions.into_iter().flatten().collect(),
        ..Foreign::default()
    })
}

fn parse(bytes: &[u8]) -> Result<SentProblem> {
    let text = decode(bytes)?;
    match text.trim_start().chars().next() {
        Some('{') => {}
        Some('[') => bail!("it is a list; {EXPECTED}"),
        Some(_) => bail!("it is not a JSON object; {EXPECTED}"),
        None => bail!("it is empty; {EXPECTED}"),
    }
    let problem: SentProblem =
        serde_json::from_str(&text).map_err(|cause| anyhow!("{cause}; {EXPECTED}"))?;
    ensure!(
        !problem.tests.is_empty(),
        "`tests` is empty, so there are no cases to import; start the puzzle with `golf new`"
    );
    Ok(problem)
}

/// Scripts that write this format often quote its numbers.
fn number(value: Option<Value>, key: &str) -> Result<Option<f64>> {
    let parse = |value: Value| {
        (value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()))
            .with_context(|| format!("{key} is `{value}`; write a plain number, such as 256"))
    };
    value.map(parse).transpose()
}

impl SentTest {
    fn into_case(self, name: String, verbatim: bool) -> Result<ForeignCase> {
        let half = |text: Option<String>, key| {
            let text =
                text.with_context(|| format!("half a case; add its `{key}`, or remove it"))?;
            case_text(text.into(), verbatim)
        };
        let (input, output) = (half(self.input, "input")?, half(self.output, "output")?);
        Ok(ForeignCase::new(name, Given::Stdin(input), output))
    }
}

impl SentStream {
    /// The file that it names, unless it is a standard stream.
    fn file(self) -> Option<String> {
        let is_standard = matches!(self.r#type.trim().to_lowercase().as_str(), "stdin" | "stdout");
        (!is_standard).then(|| self.file_name.unwrap_or(self.r#type))
    }
}
