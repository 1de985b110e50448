//! The UART that reaches the host, polled.

use crate::register::Register;
use crate::{BAUD_RATE, BOARD, UartKind};

/// The board's UART, at [`BAUD_RATE`].
pub struct Uart(());

impl Uart {
    /// Sets up the pins and starts both directions.
    pub fn start() -> Self {
        match BOARD.uart {
            UartKind::Cmsdk { base } => {
                Register(base + cmsdk::BAUDDIV).write(BOARD.clock_hz / BAUD_RATE);
                Register(base + cmsdk::CTRL).write(cmsdk::TX | cmsdk::RX);
                // QEMU looks for input only after a read of the data register.
                Register(base + cmsdk::DATA).read();
            }
            UartKind::Nrf { tx, rx } => nrf::start(tx, rx),
        }
        Self(())
    }

    /// Waits for a byte. Those that arrive while nobody waits may be lost.
    pub fn read(&mut self) -> u8 {
        match BOARD.uart {
            UartKind::Cmsdk { base } => {
                Register(base + cmsdk::STATE).wait_for(cmsdk::RX, cmsdk::RX);
                Register(base + cmsdk::DATA).read() as u8
            }
            UartKind::Nrf { .. } => {
                // The event is cleared first, since reading raises it again if another byte is queued.
                nrf::take_event(nrf::EVENTS_RXDRDY);
                nrf::RXD.read() as u8
            }
        }
    }

    /// Sends a byte.
    pub fn write(&mut self, byte: u8) {
        match BOARD.uart {
            UartKind::Cmsdk { base } => {
                Register(base + cmsdk::STATE).wait_for(cmsdk::TX, 0);
                Register(base + cmsdk::DATA).write(byte.into());
            }
            UartKind::Nrf { .. } => {
                nrf::TXD.write(byte.into());
                nrf::take_event(nrf::EVENTS_TXDRDY);
            }
        }
    }
}

mod cmsdk {
    pub const DATA: u32 = 0x00;
    pub const STATE: u32 = 0x04;
    pub const CTRL: u32 = 0x08;
    pub const BAUDDIV: u32 = 0x10;
    /// In `STATE` these bits say that a buffer is full, and in `CTRL` they enable a direction.
    pub const TX: u32 = 1;
    pub const RX: u32 = 2;
}

mod nrf {
    use super::{BAUD_RATE, BOARD, Register};

    const TASKS_HFCLKSTART: Register = Register(0x4000_0000);
    const EVENTS_HFCLKSTARTED: Register = Register(0x4000_0100);
    const TASKS_STARTRX: Register = Register(0x4000_2000);
    const TASKS_STARTTX: Register = Register(0x4000_2008);
    pub const EVENTS_RXDRDY: Register = Register(0x4000_2108);
    pub const EVENTS_TXDRDY: Register = Register(0x4000_211C);
    const ENABLE: Register = Register(0x4000_2500);
    const PSEL_TXD: Register = Register(0x4000_250C);
    const PSEL_RXD: Register = Register(0x4000_2514);
    pub const RXD: Register = Register(0x4000_2518);
    pub const TXD: Register = Register(0x4000_251C);
    const BAUDRATE: Register = Register(0x4000_2524);

    const BAUDRATE_115200: u32 = 0x01D7_E000;
    const _: () = assert!(BAUD_RATE == 115_200);
    const ENABLE_WITHOUT_DMA: u32 = 4;

    const GPIO_OUTSET: u32 = 0x508;
    const GPIO_PIN_CNF: u32 = 0x700;
    const PIN_INPUT: u32 = 0b00;
    const PIN_OUTPUT: u32 = 0b11;

    pub fn start(tx: u32, rx: u32) {
        if !BOARD.is_emulated() {
            // The internal oscillator is too loose for a UART.
            TASKS_HFCLKSTART.write(1);
            take_event(EVENTS_HFCLKSTARTED);
        }
        let gpio = |pin: u32, offset: u32| Register(0x5000_0000 + 0x300 * (pin / 32) + offset);
        gpio(tx, GPIO_OUTSET).write(1 << (tx % 32));
        gpio(tx, GPIO_PIN_CNF + 4 * (tx % 32)).write(PIN_OUTPUT);
        gpio(rx, GPIO_PIN_CNF + 4 * (rx % 32)).write(PIN_INPUT);
        PSEL_TXD.write(tx);
        PSEL_RXD.write(rx);
        BAUDRATE.write(BAUDRATE_115200);
        ENABLE.write(ENABLE_WITHOUT_DMA);
        TASKS_STARTRX.write(1);
        TASKS_STARTTX.write(1);
    }

    pub fn take_event(event: Register) {
        event.wait_for(1, 1);
        event.write(0);
    }
}
