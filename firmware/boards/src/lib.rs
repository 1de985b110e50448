//! Board support for skewless firmware: six QEMU machines and two real boards.
//!
//! On any target this crate is the table of boards. On a Cortex-M, a Cargo feature selects one of them, and the crate
//! adds its memory map, a fault handler and the few drivers that tests and the twin need. An image starts at
//! `#[skewless_boards::entry]`, brings its own panic handler, and ends with `exit`.
//!
//! This crate is published so that `skewless-cli` can carry it. Its API may change in any release.

#![no_std]
#![cfg_attr(target_os = "none", allow(unsafe_code, reason = "drivers use registers and the linker's symbols"))]

mod catalog;

pub use catalog::{BAUD_RATE, BOARDS, Board, NANOSECONDS_PER_INSTRUCTION, QEMU, QEMU_OPTIONS, Region, UartKind};

#[cfg(target_os = "none")]
pub mod console;
#[cfg(target_os = "none")]
pub mod flash;
#[cfg(target_os = "none")]
pub mod memory;
#[cfg(target_os = "none")]
mod register;
#[cfg(all(target_os = "none", feature = "stopwatch"))]
pub mod stopwatch;
#[cfg(target_os = "none")]
mod system;
#[cfg(target_os = "none")]
pub mod uart;

#[cfg(target_os = "none")]
pub use {
    cortex_m_rt::entry,
    system::{BOARD, exit, fail},
};
