use anyhow::Result;

use crate::report::Report;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Broken = 2,
}

impl Status {
    /// A report's problems become the command's error.
    pub fn of(report: Report) -> Result<Self> {
        let status = Self::passed_if(report.solutions().all(|solution| solution.passed()));
        report.problems.into_result().map(|()| status)
    }

    pub fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}
