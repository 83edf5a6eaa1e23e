//! The `life_gif` program.

fn main() -> std::process::ExitCode {
    zeroplayer::cli::life::gif::main()
}
