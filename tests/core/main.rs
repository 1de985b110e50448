//! The core as a library: tensors, specs, windows, categorical encoding and sequences.

/// On the host, each case of a portable suite is a test.
macro_rules! suite {
    ($(fn $name:ident() $body:block)*) => {
        $(#[test] fn $name() $body)*
    };
}

mod heap;
mod oracles;
mod portable;
mod properties;
mod scipy_windows;
