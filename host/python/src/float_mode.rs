//! The thread's floating-point mode.
//!
//! TensorFlow's and XLA's worker threads, and `torch.set_flush_denormal`, flush subnormals to zero, which changes
//! results. On a processor that is not handled here, the extractor's self-test refuses such a thread.

#![allow(unsafe_code, reason = "safe Rust cannot reach the control register")]

/// Runs `work` in the IEEE 754 default mode, and gives the caller its own mode back.
pub fn with_default_mode<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(register::Mode);

    impl Drop for Restore {
        fn drop(&mut self) {
            register::set(self.0);
        }
    }

    /// A call keeps the compiler from moving arithmetic across the change of mode.
    #[inline(never)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    let found = register::get();
    let _restore = (found & register::DEVIATIONS != 0).then(|| {
        register::set(found & !register::DEVIATIONS);
        Restore(found)
    });
    run(work)
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Mode = u32;
    /// MXCSR's bits for flush to zero, the rounding direction, and denormals are zero.
    pub const DEVIATIONS: Mode = 1 << 15 | 3 << 13 | 1 << 6;

    pub fn get() -> Mode {
        let mut mode = 0;
        // SAFETY: it writes four bytes to `mode`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack)) };
        mode
    }

    pub fn set(mode: Mode) {
        // SAFETY: `mode` is the default that Rust assumes, or the one that the caller arrived with.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Mode = u64;
    /// FPCR's bits for flush to zero and the rounding direction.
    pub const DEVIATIONS: Mode = 1 << 24 | 3 << 22;

    pub fn get() -> Mode {
        let mode;
        // SAFETY: reading the register has no effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack)) };
        mode
    }

    pub fn set(mode: Mode) {
        // SAFETY: `mode` is the default that Rust assumes, or the one that the caller arrived with.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Mode = u32;
    pub const DEVIATIONS: Mode = 0;

    pub fn get() -> Mode {
        0
    }

    pub fn set(_: Mode) {}
}
