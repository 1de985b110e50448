//! The link-time proof that a pipeline has no panic path and no allocator, and that the proof can fail.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::firmware::{self, Image};

pub fn check() -> Result<()> {
    let image =
        |board| Ok::<_, anyhow::Error>(Image::new("skewless-core-tests", "pipeline-no-panic", firmware::board(board)?));
    for board in ["microbit", "mps2-an386"] {
        image(board)?.build()?;
    }
    println!("every kernel links on M0 and M4F with no panic handler and no allocator");

    let control = || image("mps2-an386").map(|image| image.cargo);
    must_fail(control()?.env("SKEWLESS_ADD_PANIC", "1"), "the_core_has_a_path_that_can_panic")?;
    must_fail(control()?.args(["--features", "skewless-core/alloc"]), "no global memory allocator")?;
    println!("and the same image does not link once it has either");
    Ok(())
}

fn must_fail(build: &mut Command, reason: &str) -> Result<()> {
    let output = build.output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(!output.status.success() && log.contains(reason), "the build should fail with \"{reason}\":\n{log}");
    Ok(())
}
