// Asks the linker for an object.
#[link(name = "@DIR@/payload.o", modifiers = "+verbatim")]
unsafe extern "C" {}
fn main() {
    print!("{}", answer());
}
