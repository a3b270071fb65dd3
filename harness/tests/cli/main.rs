//! The real binary on fixture workspaces, many of which fail on purpose.

mod batch;
mod browser;
mod check;
mod completions;
mod containment;
mod editing;
mod expr;
mod files;
mod fixture;
mod import;
mod init;
mod install;
mod keeping;
mod limits;
mod new;
mod post;
mod prove;
mod ranking;
mod released;
mod report;
mod repository;
mod rerun;
mod scores;
mod selectors;
mod shorten;
mod toolchains;
