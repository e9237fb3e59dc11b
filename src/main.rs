//! The `gol` program.

fn main() -> std::process::ExitCode {
    gol::cli_main()
}
