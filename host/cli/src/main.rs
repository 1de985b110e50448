//! The `skewless` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    skewless_cli::run(std::env::args_os()).into()
}
