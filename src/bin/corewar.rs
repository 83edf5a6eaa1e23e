//! The `corewar` program.

fn main() -> std::process::ExitCode {
    zeroplayer::cli::corewar::main()
}
