//! The real binary on fixture workspaces, many of which fail on purpose.

mod batch;
mod check;
mod containment;
mod editing;
mod files;
mod fixture;
mod import;
mod init;
mod install;
mod new;
mod prove;
mod repository;
mod scores;
