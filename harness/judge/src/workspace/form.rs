//! A form: one way in which an answer may take its input and give its output.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use golf_compare::TextMapping;
use serde::Deserialize;

use super::convention::Convention;
use crate::signature::Signature;

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(try_from = "Declared")]
pub struct Form {
    pub name: String,
    pub delivery: Delivery,
    pub input: TextMapping,
    pub output: TextMapping,
    pub function: Option<Function>,
    /// Which of the puzzle's freedoms one answer takes.
    pub convention: Convention,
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
pub enum Function {
    /// By the puzzle: a type such as `fn(&str)`, and statements that call `f`, given `input: &str`.
    Declared { signature: String, call: String },
    /// By the answer.
    Own(Signature),
    /// The answer should state its type, and this is why it does not.
    Untyped(String),
}

impl Function {
    /// The answer's type.
    pub fn signature(&self) -> String {
        match self {
            Self::Declared { signature, .. } => signature.clone(),
            Self::Own(signature) => signature.to_string(),
            Self::Untyped(_) => "_".into(),
        }
    }

    /// Statements that call `f`, given `input: &str`.
    pub fn call(&self) -> String {
        match self {
            Self::Declared { call, .. } => call.clone(),
            Self::Own(signature) => signature.call(),
            Self::Untyped(_) => String::new(),
        }
    }
}

impl Form {
    /// The name of the form whose answers state their own types, unless a puzzle declares it.
    pub const OWN_SIGNATURE: &str = "fn";

    pub fn with_own(function: Function) -> Self {
        Self { name: Self::OWN_SIGNATURE.into(), function: Some(function), ..Self::default() }
    }

    pub fn own_signature(&self) -> Option<&Signature> {
        match &self.function {
            Some(Function::Own(signature)) => Some(signature),
            _ => None,
        }
    }

    /// `input` as this answer spells and counts it.
    pub fn spelled_input<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.convention.input(input) {
            None => self.input.apply(input),
            Some(counted) => self.input.apply(&counted).into_owned().into(),
        }
    }

    /// `output` as this answer spells and counts it.
    pub fn spelled_output<'a>(&self, output: &'a [u8]) -> Cow<'a, [u8]> {
        match self.convention.output(output, 1) {
            None => self.output.apply(output),
            Some(counted) => self.output.apply(&counted).into_owned().into(),
        }
    }

    /// This answer's `output` as the puzzle would write it.
    pub fn plain_output<'a>(&self, output: &'a [u8]) -> Cow<'a, [u8]> {
        let plain = self.output.undo(output);
        self.convention.output(&plain, -1).map_or(plain, Cow::Owned)
    }

    /// `input` as an answer in this form, or its driver, is given it.
    pub fn given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        let input = self.spelled_input(input);
        let Some(own) = self.own_signature() else { return input };
        // One that does not fit stops the driver, and the failure then says why.
        own.words(&String::from_utf8_lossy(&input)).unwrap_or_default().into_bytes().into()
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
            (Some(signature), Some(call)) => Some(Function::Declared { signature, call }),
            (None, None) => None,
            _ => bail!("a function form needs both `type` and `call`; add the other"),
        };
        ensure!(!args || function.is_none(), "a function takes its input from `call`; drop `args`");
        let delivery = if args { Delivery::Args } else { Delivery::Stdin };
        Ok(Self { name: String::new(), delivery, input, output, function, ..Self::default() })
    }
}
