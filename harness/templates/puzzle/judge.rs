//! For a puzzle where several outputs are right.

/// The right output nearest to `output`, which may be any text at all. An answer passes if
/// `compare` finds the two equal; otherwise the diff is drawn between them.
pub fn nearest(input: &str, expected: &str, output: &str) -> String {
    if is_right(input, expected, output) { output.into() } else { expected.into() }
}

fn is_right(_input: &str, expected: &str, output: &str) -> bool {
    // TODO: accept the other right outputs.
    output == expected
}
