//! Ctrl-C and `kill`, put off until temporary files are removed and QEMU is stopped.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use skewless::{Error, ErrorKind, Result};

/// Whether a signal ends the process at once. A handler cannot be taken back, so it then acts as the default does.
static IS_FATAL: AtomicBool = AtomicBool::new(true);
/// The signal that was put off, or 0.
static CAUGHT: AtomicUsize = AtomicUsize::new(0);

/// While this lives, the first signal only makes [`Self::check`] fail. A second is fatal, in case a read is stuck.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> io::Result<Self> {
        static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
        if !IS_INSTALLED.swap(true, Ordering::SeqCst) {
            for signal in [SIGINT, SIGTERM] {
                flag::register_conditional_default(signal, &IS_FATAL)?;
                flag::register(signal, &IS_FATAL)?;
                flag::register_usize(signal, &CAUGHT, signal as usize)?;
            }
        }
        IS_FATAL.store(false, Ordering::SeqCst);
        Ok(Self(()))
    }

    pub fn check(&self) -> Result<()> {
        if CAUGHT.load(Ordering::SeqCst) == 0 { Ok(()) } else { Err(Error::new(ErrorKind::Interrupted, "interrupted")) }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        IS_FATAL.store(true, Ordering::SeqCst);
    }
}

/// If a signal was put off since the last call, the exit status that a shell shows for a process which it ended.
pub fn take_status() -> Option<u8> {
    let signal = CAUGHT.swap(0, Ordering::SeqCst);
    (signal != 0).then_some(128 + signal as u8)
}
