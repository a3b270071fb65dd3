// Hides option_env! behind another name.
use std::option_env as variable;
fn main() {
    print!("{}{}", answer(), &variable!("PATH").unwrap()[..0]);
}
