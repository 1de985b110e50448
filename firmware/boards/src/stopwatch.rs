//! The cost of a piece of code: instructions under QEMU, and cycles on a real board.
//!
//! QEMU has no cycle counter, but with [`QEMU_OPTIONS`](crate::QEMU_OPTIONS) its clocks advance by a fixed time for
//! each instruction. That is at least four ticks of SysTick on every board, so rounding gives the exact count.

use core::sync::atomic::{AtomicU32, Ordering};

use crate::register::Register;
use crate::{BOARD, NANOSECONDS_PER_INSTRUCTION};

const SYST_CSR: Register = Register(0xE000_E010);
const SYST_RVR: Register = Register(0xE000_E014);
const SYST_CVR: Register = Register(0xE000_E018);
const ENABLE: u32 = 1;
const INTERRUPT_ON_PROCESSOR_CLOCK: u32 = 0b110;
const PERIOD: u32 = 1 << 24;

const DEMCR: Register = Register(0xE000_EDFC);
const TRACE_ENABLE: u32 = 1 << 24;
const DWT_CTRL: Register = Register(0xE000_1000);
const DWT_CYCCNT: Register = Register(0xE000_1004);
const NRF52_ICACHECNF: Register = Register(0x4001_E540);

/// SysTick wraps every two to four million instructions, which one large frame in software floats exceeds.
static WRAPS: AtomicU32 = AtomicU32::new(0);
const INSTRUCTIONS_PER_WRAP_HANDLER: u64 = 5;

// In assembly, so that its length is known and can be taken off the count.
#[unsafe(naked)]
#[unsafe(export_name = "SysTick")]
extern "C" fn count_wrap() {
    core::arch::naked_asm!("ldr r0, ={}", "ldr r1, [r0]", "adds r1, #1", "str r1, [r0]", "bx lr", ".ltorg", sym WRAPS)
}

/// Measures pieces of code, less the cost of measuring.
pub struct Stopwatch {
    overhead: u64,
}

impl Stopwatch {
    /// Sets up the counter. On a real board this also turns on the instruction cache, as an application would.
    pub fn new() -> Self {
        if BOARD.is_emulated() {
            SYST_RVR.write(PERIOD - 1);
        } else {
            NRF52_ICACHECNF.write(1);
            DEMCR.write(DEMCR.read() | TRACE_ENABLE);
            DWT_CTRL.write(DWT_CTRL.read() | ENABLE);
        }
        // The first round fills the cache.
        let mut overhead = 0;
        for _ in 0..2 {
            overhead = Self { overhead: 0 }.measure(|| ()).1;
        }
        Self { overhead }
    }

    /// Runs `work`, and returns its result and its cost. Cycles wrap at 2^32.
    #[inline(always)]
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        stopwatch_start();
        let result = work();
        (result, stopwatch_stop().saturating_sub(self.overhead))
    }
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self::new()
    }
}

// `cargo xtask cost --profile` finds the measured code between these two names in QEMU's trace.
#[inline(never)]
fn stopwatch_start() {
    if BOARD.is_emulated() {
        WRAPS.store(0, Ordering::Relaxed);
        SYST_CVR.write(0);
        SYST_CSR.write(INTERRUPT_ON_PROCESSOR_CLOCK | ENABLE);
    } else {
        DWT_CYCCNT.write(0);
    }
    // The compiler moves no memory access across a barrier, so the work stays between the two.
    cortex_m::asm::isb();
}

#[inline(never)]
fn stopwatch_stop() -> u64 {
    cortex_m::asm::isb();
    if !BOARD.is_emulated() {
        return DWT_CYCCNT.read().into();
    }
    SYST_CSR.write(INTERRUPT_ON_PROCESSOR_CLOCK);
    cortex_m::asm::isb();
    let wraps = u64::from(WRAPS.load(Ordering::Relaxed));
    let ticks = wraps * u64::from(PERIOD) + u64::from(SYST_CVR.read().wrapping_neg() % PERIOD);
    let ticks_per_thousand = u64::from(BOARD.clock_hz / 1_000_000 * NANOSECONDS_PER_INSTRUCTION);
    (ticks * 1000 + ticks_per_thousand / 2) / ticks_per_thousand - wraps * INSTRUCTIONS_PER_WRAP_HANDLER
}
