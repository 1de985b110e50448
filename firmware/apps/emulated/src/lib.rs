//! A board for QEMU: a timer interrupt, LEDs that log, and a script that stands in for the world.
//!
//! The script is QEMU's standard input. For each 10 ms it has an [`Event`] and then the sensor's values, all as
//! little-endian `i16`. The defmt log goes to standard output. `xtask/src/apps` writes the one and checks the other.

#![no_std]

pub mod accelerometer;

use core::cell::RefCell;
use core::convert::Infallible;
use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m::interrupt::{Mutex, free};
use cortex_m::peripheral::syst::SystClkSource;
use defmt::println;
use defmt_semihosting as _;
use embedded_hal::digital::{ErrorType, OutputPin};
use skewless_apps::Decision;
use skewless_boards::console::Stdio;
use skewless_boards::memory::PaintedStack;
use skewless_boards::{BOARD, exit, fail};

/// QEMU runs 3.9 million instructions in an emulated second. Only with an FPU is that enough for real time.
const SLOWDOWN: u32 = if cfg!(target_abi = "eabihf") { 1 } else { 32 };

static IS_BUSY: AtomicBool = AtomicBool::new(false);
static HAS_ENDED: AtomicBool = AtomicBool::new(false);

/// What goes wrong during one step of the script.
#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// Nothing.
    None,
    /// The main loop has other work.
    Busy,
    /// The sampling interrupt is held up.
    Masked,
    /// The sensor does not answer on its bus.
    Unplugged,
    /// The sensor forgets its settings.
    PowerLoss,
}

/// The rest of the script.
pub struct Script(Stdio);

impl Script {
    /// The script from its start.
    pub fn open() -> Self {
        Self(Stdio::open())
    }

    /// Reads the next step into `values`, and returns its event, or `None` at the end.
    pub fn step(&mut self, values: &mut [i16]) -> Option<Event> {
        let mut code = [0; 2];
        if self.0.read(&mut code) + self.0.read(bytemuck::cast_slice_mut(values)) < 2 + size_of_val(values) {
            HAS_ENDED.store(true, Ordering::Relaxed);
            return None;
        }
        let event = [Event::None, Event::Busy, Event::Masked, Event::Unplugged, Event::PowerLoss][usize::from(code[0])];
        IS_BUSY.store(event == Event::Busy, Ordering::Relaxed);
        Some(event)
    }
}

/// A value that `main` and the interrupt share.
pub struct Shared<T>(Mutex<RefCell<T>>);

impl<T> Shared<T> {
    /// The first value of a `static`.
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(RefCell::new(value)))
    }

    /// Calls `work` with the value, with interrupts masked.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        free(|cs| work(&mut self.0.borrow(cs).borrow_mut()))
    }
}

/// An LED that logs each time that it is told to light.
pub struct Led(usize);

/// One for each class of the example models.
pub const LEDS: [Led; 4] = [Led(0), Led(1), Led(2), Led(3)];

impl ErrorType for Led {
    type Error = Infallible;
}

impl OutputPin for Led {
    fn set_low(&mut self) -> Result<(), Infallible> {
        println!("led {=usize}", self.0);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Logs the features behind a decision, to be compared with the host's.
pub fn log_features(decision: Decision<'_>) {
    println!("features {=[?]}", decision.features);
}

/// Raises SysTick every `tick_us` and calls `poll` in between, until the script ends. Then logs the stack's depth.
pub fn run(tick_us: u32, mut poll: impl FnMut()) -> ! {
    let stack = PaintedStack::new();
    let above = (BOARD.ram.start + BOARD.ram.bytes - cortex_m::register::msp::read()) as usize;
    let Some(cortex_m::Peripherals { SYST: mut timer, .. }) = cortex_m::Peripherals::take() else { fail("no SysTick") };
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(BOARD.clock_hz / 1_000_000 * tick_us * SLOWDOWN - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();

    while !HAS_ENDED.load(Ordering::Relaxed) {
        if !IS_BUSY.load(Ordering::Relaxed) {
            poll();
        }
        cortex_m::asm::wfi();
    }
    poll();
    if stack.has_overflowed() {
        fail("the stack overflowed");
    }
    println!("stack {=usize}", above + stack.peak_bytes());
    exit(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    fail("the application panicked")
}
