//! The C interface of a pipeline. `skewless export` builds [`export!`] into a library, and writes its header from
//! `host/cli/src/export/template.h`, where each function's contract is.
//!
//! This crate is published so that `skewless-cli` can carry it. Its Rust API may change in any release.

#![no_std]
#![allow(unsafe_code, reason = "C hands over raw pointers")]

mod handle;
mod status;

pub use handle::{ARENA_ALIGN, Handle, arena_size};
pub use skewless_core;
pub use status::Status;

/// What [`export!`] defines, after the prefix and an underscore.
pub const FUNCTIONS: [&str; 7] = ["init", "push", "finish", "reset", "self_test", "fingerprint", "status_message"];

/// Defines the C functions of the plan at `$path`, and the panic handler that a crate without `std` must have.
#[macro_export]
macro_rules! export {
    ($prefix:literal, $path:literal, $sample:ty => $feature:ty) => {
        use ::core::ffi::{c_char, c_void};

        use $crate::Status;

        // No function passes a float by value. `Tag_ABI_VFP_args` = 3 tells linkers that any float ABI may call them.
        ::core::arch::global_asm!(".eabi_attribute 28, 3");

        type Handle = $crate::Handle<$sample, $feature>;
        const PLAN: $crate::skewless_core::plan::Plan<'static> = $crate::skewless_core::include_plan!($path);

        #[unsafe(export_name = concat!($prefix, "_init"))]
        unsafe extern "C" fn init(arena: *mut c_void, size: usize, pipeline: *mut *mut Handle) -> Status {
            // SAFETY: the header asks the same of the caller.
            unsafe { Handle::init(PLAN, arena, size, pipeline) }
        }

        #[unsafe(export_name = concat!($prefix, "_push"))]
        unsafe extern "C" fn push(
            pipeline: *mut Handle,
            samples: *mut *const $sample,
            count: *mut usize,
            features: *mut *const $feature,
        ) -> Status {
            // SAFETY: as above.
            unsafe { Handle::push(PLAN, pipeline, samples, count, features) }
        }

        #[unsafe(export_name = concat!($prefix, "_finish"))]
        unsafe extern "C" fn finish(pipeline: *mut Handle, features: *mut *const $feature) -> Status {
            // SAFETY: as above.
            unsafe { Handle::finish(PLAN, pipeline, features) }
        }

        #[unsafe(export_name = concat!($prefix, "_reset"))]
        unsafe extern "C" fn reset(pipeline: *mut Handle) -> Status {
            // SAFETY: as above.
            unsafe { Handle::reset(PLAN, pipeline) }
        }

        #[unsafe(export_name = concat!($prefix, "_self_test"))]
        extern "C" fn self_test() -> Status {
            if $crate::skewless_core::pipeline::self_test() { Status::Ok } else { Status::SelfTestFailed }
        }

        #[unsafe(export_name = concat!($prefix, "_fingerprint"))]
        extern "C" fn fingerprint() -> u64 {
            const { PLAN.fingerprint() }
        }

        #[unsafe(export_name = concat!($prefix, "_status_message"))]
        extern "C" fn status_message(code: i32) -> *const c_char {
            Status::message(code).as_ptr()
        }

        /// Nothing calls this, so the linker drops it. `skewless export` checks that it did.
        #[panic_handler]
        fn panic(_: &::core::panic::PanicInfo) -> ! {
            // SAFETY: an undefined instruction raises a hard fault, and touches nothing.
            unsafe { ::core::arch::asm!("udf #0", options(noreturn, nomem, nostack)) }
        }
    };
}
