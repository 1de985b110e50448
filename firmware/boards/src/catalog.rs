//! The table of boards, which the firmware, its build script and the host all read.

use core::fmt;

/// A board, real or emulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its Cargo feature, its name on the command line and, if it is emulated, QEMU's name for the machine.
    pub name: &'static str,
    /// Its processor, such as `"M4F"`.
    pub core: &'static str,
    /// The Rust target that its firmware is built for.
    pub target: &'static str,
    /// Where code and constants go.
    pub flash: Region,
    /// Where variables and the stack go.
    pub ram: Region,
    /// The rate of SysTick on the processor's clock.
    pub clock_hz: u32,
    /// The UART that reaches the host.
    pub uart: UartKind,
    /// probe-rs's name for the chip of a real board. An emulated board has none.
    pub chip: Option<&'static str>,
}

/// A range of addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The first address.
    pub start: u32,
    /// The size.
    pub bytes: u32,
}

/// A UART's design and wiring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UartKind {
    /// Arm's CMSDK APB UART.
    Cmsdk {
        /// The address of its registers.
        base: u32,
    },
    /// UART0 of an nRF51 or nRF52, without DMA. A pin's number is 32 x its port + its place in the port.
    Nrf {
        /// The pin that transmits.
        tx: u32,
        /// The pin that receives.
        rx: u32,
    },
}

/// The speed of every board's UART, with 8 data bits, no parity, one stop bit and no flow control.
pub const BAUD_RATE: u32 = 115_200;

/// With [`QEMU_OPTIONS`], each instruction advances the emulated clocks by this much, whatever the host is doing.
pub const NANOSECONDS_PER_INSTRUCTION: u32 = 1 << 8;

/// The emulator's program.
pub const QEMU: &str = "qemu-system-arm";

/// What [`QEMU`] needs beside `-machine` and `-kernel`: no window, monitor or network, and a clock that counts.
pub const QEMU_OPTIONS: [&str; 7] = [
    "-nodefaults",
    "-display",
    "none",
    "-semihosting-config",
    "enable=on,target=native",
    "-icount",
    "shift=8,align=off,sleep=off",
];

const fn kibibytes(start: u32, size: u32) -> Region {
    Region { start, bytes: size * 1024 }
}

const MPS2: Board = Board {
    name: "mps2-an386",
    core: "M4F",
    target: "thumbv7em-none-eabihf",
    flash: kibibytes(0, 4096),
    ram: kibibytes(0x2000_0000, 4096),
    clock_hz: 25_000_000,
    uart: UartKind::Cmsdk { base: 0x4000_4000 },
    chip: None,
};

/// Every board: the emulated ones from the smallest core up, then the real ones.
pub const BOARDS: [Board; 8] = [
    Board {
        name: "microbit",
        core: "M0",
        target: "thumbv6m-none-eabi",
        flash: kibibytes(0, 256),
        ram: kibibytes(0x2000_0000, 16),
        clock_hz: 16_000_000,
        uart: UartKind::Nrf { tx: 24, rx: 25 },
        chip: None,
    },
    Board { name: "mps2-an385", core: "M3", target: "thumbv7m-none-eabi", ..MPS2 },
    MPS2,
    Board { name: "mps2-an500", core: "M7", ..MPS2 },
    Board {
        name: "mps2-an505",
        core: "M33",
        target: "thumbv8m.main-none-eabihf",
        flash: kibibytes(0x1000_0000, 4096),
        ram: kibibytes(0x3800_0000, 4096),
        clock_hz: 20_000_000,
        uart: UartKind::Cmsdk { base: 0x5020_0000 },
        chip: None,
    },
    Board {
        name: "mps3-an547",
        core: "M55",
        target: "thumbv8m.main-none-eabihf",
        flash: kibibytes(0, 512),
        ram: kibibytes(0x2000_0000, 512),
        clock_hz: 32_000_000,
        uart: UartKind::Cmsdk { base: 0x5930_3000 },
        chip: None,
    },
    Board {
        name: "microbit-v2",
        core: "M4F",
        target: "thumbv7em-none-eabihf",
        flash: kibibytes(0, 512),
        ram: kibibytes(0x2000_0000, 128),
        clock_hz: 64_000_000,
        uart: UartKind::Nrf { tx: 6, rx: 32 + 8 },
        chip: Some("nRF52833_xxAA"),
    },
    Board {
        name: "nrf52840-dk",
        core: "M4F",
        target: "thumbv7em-none-eabihf",
        flash: kibibytes(0, 1024),
        ram: kibibytes(0x2000_0000, 256),
        clock_hz: 64_000_000,
        uart: UartKind::Nrf { tx: 6, rx: 8 },
        chip: Some("nRF52840_xxAA"),
    },
];

impl Board {
    /// The board of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        BOARDS.iter().find(|board| board.name == name)
    }

    /// The boards that QEMU runs.
    pub fn emulated() -> impl Iterator<Item = &'static Self> {
        BOARDS.iter().filter(|board| board.is_emulated())
    }

    /// Whether QEMU runs this board.
    pub const fn is_emulated(&self) -> bool {
        self.chip.is_none()
    }

    /// The `MEMORY` command of a linker script, with the regions `FLASH` and `RAM`.
    pub fn memory_map(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            writeln!(f, "MEMORY {{")?;
            for (name, region) in [("FLASH", self.flash), ("RAM", self.ram)] {
                writeln!(f, "  {name} : ORIGIN = {:#x}, LENGTH = {}", region.start, region.bytes)?;
            }
            writeln!(f, "}}")
        })
    }
}
