//! The `life` program.

fn main() -> std::process::ExitCode {
    zeroplayer::cli::life::program::main()
}
