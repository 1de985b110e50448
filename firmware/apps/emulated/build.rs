//! Links the table of defmt's strings.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
}
