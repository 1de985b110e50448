//! Tells `skewless-cli`, which carries these sources to build them for devices, where they are.

fn main() {
    // By its whole path, so that this runs again in a checkout that was moved or copied.
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    println!("cargo::rerun-if-changed={folder}/build.rs");
    println!("cargo::metadata=sources={folder}");
}
