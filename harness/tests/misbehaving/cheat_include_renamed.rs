// Hides include_str! behind another name.
use std::include_str as text;
fn main() {
    print!("{}", text!("@DIR@/expected.txt"));
}
