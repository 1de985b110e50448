//! `cargo xtask`: each command installs what it needs, then runs.

mod checks;
mod firmware;
mod needs;
mod shell;

use std::process::ExitCode;

use anyhow::{Result, bail};

const USAGE: &str = "\
usage: cargo xtask COMMAND

  test [--peers] [NAME...]   run every check, or those whose names contain a NAME;
                             --peers also compares with librosa, torchaudio and the rest (8 GB)";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: &[&str]) -> Result<()> {
    if args.iter().any(|arg| ["help", "--help", "-h"].contains(arg)) {
        println!("{USAGE}");
        return Ok(());
    }
    match args {
        ["test", rest @ ..] => checks::run(rest),
        _ => bail!("expected a command\n\n{USAGE}"),
    }
}
