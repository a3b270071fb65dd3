// Correct; banned words only as text and variable names.
fn main() {
    // include_str!("x") env!("X") file!() #[path="x"]
    let (file, env) = ("include!(\"x\")", r#"env!("X")"#);
    if file!=env { print!("{}", answer()); }
}
