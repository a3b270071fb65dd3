//! A form: one way in which an answer may take its input and give its output.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;

use super::mapping::TextMapping;

#[derive(Clone, Debug, Default, Hash, Deserialize)]
#[serde(try_from = "Declared")]
pub struct Form {
    pub name: String,
    pub delivery: Delivery,
    pub input: TextMapping,
    pub output: TextMapping,
    pub function: Option<Function>,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum Delivery {
    #[default]
    Stdin,
    /// The input's words are the arguments, and stdin is empty.
    Args,
}

/// What a function form's driver is made from.
#[derive(Clone, Debug, Hash)]
pub struct Function {
    /// The answer's type, such as `fn(&str)`.
    pub signature: String,
    /// Statements that call `f`, given `input: &str`.
    pub call: String,
}

impl Form {
    /// How often one run calls the answer. A function must be reusable, so it gets its input,
    /// then another, then the first again.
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
            (Some(signature), Some(call)) => Some(Function { signature, call }),
            (None, None) => None,
            _ => bail!("a function form needs both `type` and `call`; add the other"),
        };
        ensure!(!args || function.is_none(), "a function takes its input from `call`; drop `args`");
        let delivery = if args { Delivery::Args } else { Delivery::Stdin };
        Ok(Self { name: String::new(), delivery, input, output, function })
    }
}
