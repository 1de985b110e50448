//! Signal features, tensors and windows without an allocator.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod categorical;
pub mod dtype;
pub mod sequence;
pub mod spec;
pub mod tensor;
pub mod window;
