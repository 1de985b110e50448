//! Tells `skewless-cli`, which carries these sources to build them for devices, where they are, and tells the
//! kernels what the processor lacks.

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

    // Nor does one say whether there is an FPU. Flags can turn one on while the calling convention stays soft.
    println!("cargo::rustc-check-cfg=cfg(soft_float)");
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let can_have_fpu = target.starts_with("thumbv7em") || target.starts_with("thumbv8m.main");
    let may_use_fpu = can_have_fpu && (flags.contains("target-cpu") || flags.contains("target-feature"));
    if target.starts_with("thumb") && target.ends_with("none-eabi") && !may_use_fpu {
        println!("cargo::rustc-cfg=soft_float");
    }
}
