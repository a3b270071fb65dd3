//! The real binary on fixture workspaces, many of which fail on purpose.

mod fixture;
