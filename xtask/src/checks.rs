//! `cargo xtask test`. A new check is one more row of [`CHECKS`].

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use skewless_boards::Board;

use crate::firmware::{self, Image};
use crate::needs::{self, BOARDS, CLIPPY, Need, PYTHON, PYTHON_PEERS, RUSTFMT};
use crate::shell::{Run, cargo, python};

/// A named check. One that needs [`PYTHON_PEERS`] runs only with `--peers`.
struct Check {
    name: &'static str,
    needs: &'static [&'static [Need]],
    run: fn() -> Result<()>,
}

const RISCV: &str = "riscv32imc-unknown-none-elf";

const CHECKS: &[Check] = &[
    Check { name: "rustfmt host", needs: &[&[RUSTFMT]], run: || cargo("fmt --all --check").run() },
    Check { name: "rustfmt firmware", needs: &[&[RUSTFMT]], run: || firmware::cargo("fmt --check").run() },
    Check { name: "ruff", needs: &[&[PYTHON]], run: ruff },
    Check { name: "clippy host", needs: &[&[CLIPPY]], run: clippy_host },
    Check { name: "clippy firmware", needs: &[&[CLIPPY], BOARDS], run: clippy_firmware },
    Check { name: "rustdoc", needs: &[], run: rustdoc },
    Check { name: "core on RISC-V", needs: &[&[Need::Target(RISCV)]], run: core_on_riscv },
    Check { name: "board support", needs: &[BOARDS], run: board_support },
    Check { name: "cargo test", needs: &[&[PYTHON], BOARDS], run: || cargo("test --workspace --no-fail-fast").run() },
    Check { name: "peers", needs: &[&[PYTHON, PYTHON_PEERS]], run: peers },
];

impl Check {
    fn needs(&self) -> impl Iterator<Item = Need> {
        self.needs.iter().copied().flatten().copied()
    }
}

/// Runs the checks that `args` select, all of them even if one fails, and ends with a summary.
pub fn run(args: &[&str]) -> Result<()> {
    let (flags, names): (Vec<&str>, Vec<&str>) = args.iter().partition(|arg| arg.starts_with('-'));
    if let Some(flag) = flags.iter().find(|flag| **flag != "--peers") {
        bail!("unknown option {flag}: the only one is --peers");
    }
    let allowed = |check: &&Check| !flags.is_empty() || check.needs().all(|need| need != PYTHON_PEERS);
    let mut checks: Vec<&Check> = CHECKS.iter().filter(allowed).collect();
    if let Some(name) = names.iter().find(|name| !checks.iter().any(|check| check.name.contains(**name))) {
        let known: Vec<&str> = checks.iter().map(|check| check.name).collect();
        bail!("no check's name contains \"{name}\". They are: {}", known.join(", "));
    }
    checks.retain(|check| names.is_empty() || names.iter().any(|name| check.name.contains(name)));
    needs::install(checks.iter().flat_map(|check| check.needs()))?;

    let mut summary = String::new();
    let mut failed = 0;
    for check in &checks {
        println!("\n=== {}", check.name);
        let start = Instant::now();
        let outcome = (check.run)().inspect_err(|error| println!("error: {error:#}"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{verdict:<7}{:>4} s  {}\n", start.elapsed().as_secs(), check.name);
        failed += usize::from(outcome.is_err());
    }
    println!("\n=== summary\n{summary}\nchecks: {} passed, {failed} failed", checks.len() - failed);
    ensure!(failed == 0, "a check failed; `cargo xtask test NAME` runs it alone");
    Ok(())
}

fn ruff() -> Result<()> {
    python("-m ruff check").run().and(python("-m ruff format --check").run())
}

fn clippy_host() -> Result<()> {
    cargo("clippy --quiet --workspace --all-targets -- --deny warnings").run()
}

/// Lints for the smallest core, and for a real board. The libraries' device code is hidden from the host's run.
fn clippy_firmware() -> Result<()> {
    for name in ["microbit", "nrf52840-dk"] {
        let board = firmware::select(Board::named(name).context("no such board")?);
        let libraries = "--package skewless-boards --features skewless-boards/stopwatch";
        cargo(&format!("clippy --quiet {libraries} {board} -- --deny warnings")).run()?;
        firmware::cargo(&format!("clippy --quiet --workspace {board} -- --deny warnings")).run()?;
    }
    Ok(())
}

fn rustdoc() -> Result<()> {
    let mut doc = cargo("doc --quiet --no-deps --workspace --exclude xtask");
    doc.env("RUSTDOCFLAGS", "--deny warnings").run()
}

/// This target has no standard library, allocator, atomics or floating-point unit.
fn core_on_riscv() -> Result<()> {
    cargo(&format!("check --quiet --package skewless-core --target {RISCV}")).run()
}

fn board_support() -> Result<()> {
    firmware::on_every_board(|board| {
        let image = Image::new("skewless-images", "board-test", board).build()?;
        firmware::emulate(&mut firmware::qemu(board, &image), &[]).map(drop)
    })
}

fn peers() -> Result<()> {
    python("-m pytest tests/peers").run()
}
