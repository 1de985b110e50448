//! Writes the selected board's memory map for the linker, and tells `skewless-cli` where these sources are.

use std::path::PathBuf;
use std::{env, fs};

#[allow(dead_code, reason = "the linker needs only the memory map")]
#[path = "src/catalog.rs"]
mod catalog;

fn main() {
    // By its whole path, so that this runs again in a checkout that was moved or copied.
    let folder = env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    println!("cargo::rerun-if-changed={folder}/src/catalog.rs");
    println!("cargo::metadata=sources={folder}");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("none") {
        return;
    }

    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let is_selected = |(_, board): &(usize, &catalog::Board)| features.split(',').any(|name| name == board.name);
    let selected: Vec<_> = catalog::BOARDS.iter().enumerate().filter(is_selected).collect();
    let [(index, board)] = selected[..] else {
        return println!("cargo::error=select exactly one board, as in `--features skewless-boards/mps2-an386`");
    };
    // An M3 also runs the M0's code, which is how plans too large for the micro:bit are counted.
    let target = env::var("TARGET").unwrap_or_default();
    if target != board.target && (board.core, &target[..]) != ("M3", "thumbv6m-none-eabi") {
        return println!("cargo::error={} needs `--target {}`", board.name, board.target);
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("memory.x"), board.memory_map().to_string()).expect("OUT_DIR is writable");
    fs::write(out.join("index.rs"), index.to_string()).expect("OUT_DIR is writable");
    println!("cargo::rustc-link-search={}", out.display());
}
