//! QEMU's own standard streams, through semihosting.

use core::fmt;

use semihosting::experimental::env::{Args, args};
use semihosting::io::{self, Read, Write};

use crate::{BOARD, fail};

/// Writes `text` to QEMU's standard error. On a real board it does nothing: semihosting would need a debugger.
pub fn log(text: &str) {
    if BOARD.is_emulated() {
        // A log that cannot be written has no other place to go.
        let _ = io::stderr().map(|mut stream| stream.write_all(text.as_bytes()));
    }
}

/// [`log`] as a target for `write!`.
pub struct Log;

impl fmt::Write for Log {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        log(text);
        Ok(())
    }
}

/// Whether QEMU was started with `-semihosting-config arg=WORD`, for a word of up to 30 bytes.
pub fn has_argument(word: &str) -> bool {
    let search = |args: Args<32>| (&args).any(|arg| arg.is_ok_and(|arg| arg == word));
    BOARD.is_emulated() && args().is_ok_and(search)
}

/// QEMU's standard input and output. The emulated clocks stand still while these wait.
pub struct Stdio {
    input: io::Stdin,
    output: io::Stdout,
}

impl Stdio {
    /// Opens both streams. Only an emulated board has them.
    pub fn open() -> Self {
        let (Ok(input), Ok(output)) = (io::stdin(), io::stdout()) else { fail("cannot open QEMU's standard streams") };
        Self { input, output }
    }

    /// Waits for input and returns its length, which is 0 at its end.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        self.input.read(buffer).unwrap_or(0)
    }

    /// Writes all of `bytes`.
    pub fn write(&mut self, bytes: &[u8]) {
        if self.output.write_all(bytes).is_err() {
            fail("QEMU's standard output is closed");
        }
    }
}
