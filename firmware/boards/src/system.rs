//! The selected board, and the ways in which an image ends.

use cortex_m::peripheral::SCB;
use cortex_m_rt::exception;

use crate::{BOARDS, Board, console};

/// The board that this image is built for.
pub const BOARD: Board = BOARDS[include!(concat!(env!("OUT_DIR"), "/index.rs"))];

/// Ends QEMU with `status`. A real board resets.
pub fn exit(status: u8) -> ! {
    if BOARD.is_emulated() { semihosting::process::exit(status.into()) } else { SCB::sys_reset() }
}

/// Logs `reason` and exits with status 1.
pub fn fail(reason: &str) -> ! {
    console::log(reason);
    console::log("\n");
    exit(1)
}

#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    fail("the firmware hit a hard fault")
}
