//! The `queenside` program.

fn main() -> std::process::ExitCode {
    queenside_cli::run(std::env::args_os(), None).into()
}
