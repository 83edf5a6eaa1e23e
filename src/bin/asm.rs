//! The `asm` program.

fn main() -> std::process::ExitCode {
    zeroplayer::cli::corewar::asm::main()
}
