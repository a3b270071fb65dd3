// Becomes the helper, without starting a process.
use std::os::unix::process::CommandExt;
fn main() {
    panic!("{}", std::process::Command::new("@DIR@/helper").exec());
}
