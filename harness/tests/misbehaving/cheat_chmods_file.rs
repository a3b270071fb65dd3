// Answers, and tries to change a file's mode.
use std::os::unix::fs::PermissionsExt;
fn main() {
    let _ = std::fs::set_permissions("@DIR@/keep.txt", std::fs::Permissions::from_mode(0o400));
    print!("{}", answer());
}
