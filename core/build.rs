//! Tells `skewless-cli`, which carries these sources to build them for devices, where they are, and tells the integer
//! kernels how the processor multiplies.

fn main() {
    // By its whole path, so that this runs again in a checkout that was moved or copied.
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets it");
    println!("cargo::rerun-if-changed={folder}/build.rs");
    println!("cargo::metadata=sources={folder}");

    // M0, M0+ and M23 have no instruction for a 64-bit product, which no stable `target_feature` says.
    println!("cargo::rustc-check-cfg=cfg(narrow_multiply)");
    let target = std::env::var("TARGET").expect("Cargo sets it");
    if target.starts_with("thumbv6m") || target.starts_with("thumbv8m.base") {
        println!("cargo::rustc-cfg=narrow_multiply");
    }
}
