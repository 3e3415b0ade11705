//! The `lazymax` command.

fn main() -> std::process::ExitCode {
    lazymax::cli::main()
}
