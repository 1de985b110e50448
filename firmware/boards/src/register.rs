//! Memory-mapped registers. The drivers need about twenty, too few to depend on a crate for each chip.

/// A peripheral's 32-bit register. Only this crate makes one, at an address from the selected board's manual.
#[derive(Clone, Copy)]
pub(crate) struct Register(pub(crate) u32);

impl Register {
    pub(crate) fn read(self) -> u32 {
        // SAFETY: the address is an aligned register, outside all memory that Rust manages.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    pub(crate) fn write(self, value: u32) {
        // SAFETY: as for `read`, and no driver here starts a DMA transfer.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    /// Waits until the bits in `mask` equal `value`.
    pub(crate) fn wait_for(self, mask: u32, value: u32) {
        while self.read() & mask != value {}
    }
}
