//! What makes a check impossible. A failing answer is never a problem: it is a verdict.

use std::fmt;

/// Faults in a workspace, gathered so that one run lists them all.
/// Each names the file, the cause and the fix.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Problems(Vec<String>);

impl Problems {
    pub fn add(&mut self, problem: impl Into<String>) {
        self.0.push(problem.into());
    }

    /// The value of `result`, or `None` once its error is on the list.
    pub fn keep<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.extend(Self::from(error).0)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn into_result(self) -> anyhow::Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.into()) }
    }
}

impl From<anyhow::Error> for Problems {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self(vec![format!("{error:#}")]))
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// The end of a message about an unknown name: the nearest known one, or else all of them.
pub fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none yet".into(),
        Some(nearest) if likeness(nearest) > 0.7 || known.len() > MOST_LISTED => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("choose from `{}`", known.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_name_is_suggested_and_a_far_one_gets_the_list() {
        assert_eq!(suggest("bik-lock", ["bike-lock", "sum"]), "did you mean `bike-lock`?");
        assert_eq!(suggest("xyz", ["bike-lock", "sum"]), "choose from `bike-lock`, `sum`");
    }
}
