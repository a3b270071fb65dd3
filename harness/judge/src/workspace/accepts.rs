//! A judge that is given values: `pub fn accepts(INPUTS…, output: T) -> bool`.

use anyhow::{Context, Result, ensure};

use super::{Config, StoredCase};
use crate::signature::{Signature, Type};
use crate::value::Shape;

#[derive(Debug, Hash)]
pub struct Accepts {
    pub signature: Signature,
    /// Whether the expected output comes before the one to judge.
    takes_expected: bool,
}

impl Accepts {
    /// `None` for a judge of text, which has `nearest`.
    pub(super) fn of(source: &str, config: &Config, cases: &[StoredCase]) -> Result<Option<Self>> {
        let declared = |name| Signature::of_item(source, name);
        let (None, Some(signature)) = (declared("nearest"), declared("accepts")) else {
            return Ok(None);
        };
        let signature = signature?.for_puzzle(&config.shape, false, &[]);
        let advice = "write it like `pub fn accepts(list: &[i32], output: usize) -> bool`";
        let is_verdict = signature.returned == Some(Type::Bool) && !signature.parameters.is_empty();
        ensure!(is_verdict, "`accepts` must take the output and return a `bool`; {advice}");
        let misfit = |judge: &Self| {
            let words = |case: &StoredCase| {
                judge.words(&config.shape, [&case.input, &case.output, &case.output])
            };
            cases
                .iter()
                .try_for_each(|case| words(case).map(drop).with_context(|| case.path.clone()))
                .err()
        };
        let [plain, wide] = [false, true]
            .map(|takes_expected| Self { signature: signature.clone(), takes_expected });
        match misfit(&plain) {
            None => Ok(Some(plain)),
            Some(_) if signature.parameters.len() > 1 && misfit(&wide).is_none() => Ok(Some(wide)),
            Some(cause) => Err(cause.context(
                "`accepts` takes a case's inputs and then an output, but this does not fit",
            )),
        }
    }

    /// What its driver reads, for an input, its expected output and an output.
    pub fn words(&self, shape: &Shape, triple: [&[u8]; 3]) -> Result<String> {
        let [input, expected, output] = triple.map(String::from_utf8_lossy);
        let outputs = &[&*expected, &*output][usize::from(!self.takes_expected)..];
        self.signature.words_with(&input, outputs, &shape.output)
    }
}
