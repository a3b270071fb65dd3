//! `<case>.args`: the exact arguments of a case, as a JSON array of strings.

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;

use super::text::decode;

/// Linux refuses an argument of 128 KiB, and a list that takes a quarter of the usual stack.
const LONGEST: ByteSize = ByteSize::kib(128);
const MOST: ByteSize = ByteSize::mib(1);

pub fn parse(saved: &[u8]) -> Result<Vec<String>> {
    let advice = r#"write a JSON array of strings, such as ["two words", "3"]"#;
    let args: Vec<String> =
        serde_json::from_str(&decode(saved)?).map_err(|cause| anyhow!("{cause}; {advice}"))?;
    check_arguments(&args).map(|()| args)
}

/// Refuses those that no program can be given.
pub fn check_arguments(args: &[String]) -> Result<()> {
    for (number, arg) in (1..).zip(args) {
        ensure!(!arg.contains('\0'), "argument {number} holds NUL, which none can; use a .in file");
        ensure!(
            (arg.len() as u64) < LONGEST.0,
            "argument {number} reaches the limit of {LONGEST}; use a .in file"
        );
    }
    // Each also takes a NUL and a pointer.
    let size: usize = args.iter().map(|arg| arg.len() + 9).sum();
    ensure!(size as u64 <= MOST.0, "its arguments pass the limit of {MOST}; split the case");
    Ok(())
}
