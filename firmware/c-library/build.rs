//! Tells `skewless-cli`, which carries these sources to build them for devices, where they are.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=sources={}", std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
}
