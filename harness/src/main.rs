fn main() -> std::process::ExitCode {
    golf_harness::main()
}
