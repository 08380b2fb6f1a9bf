//! The `tabiya` binary.

fn main() -> std::process::ExitCode {
    tabiya::unstable::cli::main()
}
