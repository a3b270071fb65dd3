//! A form: one way in which an answer may take its input and give its output.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::mapping::TextMapping;
use crate::signature::Signature;

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(try_from = "Declared")]
pub struct Form {
    pub name: String,
    pub delivery: Delivery,
    pub input: TextMapping,
    pub output: TextMapping,
    pub function: Option<Function>,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Delivery {
    #[default]
    Stdin,
    /// A case's exact arguments; or else its words, and then stdin is empty.
    Args,
}

/// What a function form's driver is made from.
#[derive(Clone, Debug, Hash)]
pub struct Function {
    /// The answer's type, such as `fn(&str)`.
    pub signature: String,
    /// Statements that call `f`, given `input: &str`.
    pub call: String,
    /// `Some` if the answer states its own type. `call` then ends in the result, as a `String`.
    pub own: Option<Signature>,
}

impl Form {
    /// The name of the form whose answers state their own types, unless a puzzle declares it.
    pub const OWN_SIGNATURE: &str = "fn";

    pub fn with_own(signature: Signature) -> Self {
        let (written, call) = (signature.written().into(), signature.call());
        let function = Some(Function { signature: written, call, own: Some(signature) });
        Self { name: Self::OWN_SIGNATURE.into(), function, ..Self::default() }
    }

    pub fn own_signature(&self) -> Option<&Signature> {
        self.function.as_ref()?.own.as_ref()
    }

    /// `input` as an answer in this form, or its driver, is given it.
    pub fn given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.own_signature() {
            // One that does not fit stops the driver, and the failure then says why.
            Some(own) => {
                own.words(&String::from_utf8_lossy(input)).unwrap_or_default().into_bytes().into()
            }
            None => self.input.apply(input),
        }
    }

    /// The most calls in one run. A function must be reusable, so one that could remember gets
    /// its input, then another, then the first again.
    pub fn calls(&self) -> usize {
        if self.function.is_some() { 3 } else { 1 }
    }

    /// The forms that every puzzle has.
    pub fn built_in() -> [Self; 2] {
        [("stdin", Delivery::Stdin), ("args", Delivery::Args)].map(|(name, delivery)| Self {
            name: name.into(),
            delivery,
            ..Self::default()
        })
    }
}

/// A `[forms.NAME]` table.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Declared {
    input: TextMapping,
    output: TextMapping,
    args: bool,
    r#type: Option<String>,
    call: Option<String>,
}

impl TryFrom<Declared> for Form {
    type Error = anyhow::Error;

    fn try_from(Declared { input, output, args, r#type, call }: Declared) -> Result<Self> {
        input.validate()?;
        output.validate()?;
        let function = match (r#type, call) {
            (Some(signature), Some(call)) => Some(Function { signature, call, own: None }),
            (None, None) => None,
            _ => bail!("a function form needs both `type` and `call`; add the other"),
        };
        ensure!(!args || function.is_none(), "a function takes its input from `call`; drop `args`");
        let delivery = if args { Delivery::Args } else { Delivery::Stdin };
        Ok(Self { name: String::new(), delivery, input, output, function })
    }
}
