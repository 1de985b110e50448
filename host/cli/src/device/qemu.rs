//! A twin under QEMU, reached through QEMU's standard streams.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use skewless::{Error, Result};
use skewless_boards::{Board, QEMU, QEMU_OPTIONS};
use skewless_twin::protocol::STDIO_ARGUMENT;

use super::failure;
use super::line::Transport;

const INSTALL: &str = "install it: `apt install qemu-system-arm`, `dnf install qemu-system-arm` or `brew install qemu`";

/// A running QEMU, which is killed when this is dropped.
pub struct Qemu {
    child: Child,
    stdin: ChildStdin,
    /// A pipe has no time limit, so a thread reads it.
    stdout: Receiver<Vec<u8>>,
    stderr: File,
}

impl Qemu {
    /// Fails if QEMU is not on the `PATH`, so that the user hears of it before any firmware is built.
    pub fn require() -> Result<()> {
        let name = format!("{QEMU}{}", std::env::consts::EXE_SUFFIX);
        let path = std::env::var_os("PATH").unwrap_or_default();
        if std::env::split_paths(&path).any(|folder| folder.join(&name).is_file()) {
            return Ok(());
        }
        Err(failure(format!("{QEMU} is not on the PATH")).with_help(INSTALL))
    }

    /// Boots `image` on `board`.
    pub fn start(board: &Board, image: &Path) -> Result<Self> {
        check_image(image)?;
        let stderr = tempfile::tempfile()?;
        let mut command = Command::new(QEMU);
        command.args(["-machine", board.name]).args(QEMU_OPTIONS).arg("-kernel").arg(image);
        command.args(["-semihosting-config", &format!("arg={STDIO_ARGUMENT}")]);
        // An image that asks for a reset has failed; booting it again would hide that.
        command.arg("-no-reboot").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
        end_with_this_process(&mut command);
        let mut child =
            command.spawn().map_err(|e| failure(format!("{QEMU} did not start: {e}")).with_help(INSTALL))?;

        let (stdin, mut pipe) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, stdout) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut block = [0; 16 * 1024];
            while let Ok(len @ 1..) = pipe.read(&mut block)
                && sender.send(block[..len].to_vec()).is_ok()
            {}
        });
        Ok(Self { child, stdin, stdout, stderr })
    }

    fn crash(&mut self) -> Error {
        // Its streams close a moment before its status is there to be read.
        let status = (0..200).find_map(|_| {
            thread::sleep(Duration::from_millis(5));
            self.child.try_wait().ok().flatten()
        });
        let how = status.map_or_else(|| "it closed its streams".to_owned(), |status| status.to_string());
        failure(format!("{QEMU} stopped unexpectedly ({how}){}", self.log()))
            .with_help("it needs QEMU 7.2 or later, and any --firmware must be a twin built for this board")
    }

    /// The start of what QEMU and the image logged, each line on a new line.
    fn log(&mut self) -> String {
        let mut log = Vec::new();
        let _ = self.stderr.rewind().and_then(|()| (&self.stderr).take(4096).read_to_end(&mut log));
        // QEMU warns on every run that the board's network interface is not connected.
        let matters = |line: &&str| !line.is_empty() && !line.ends_with("has no peer");
        String::from_utf8_lossy(&log).lines().filter(matters).take(8).flat_map(|line| ["\n    ", line]).collect()
    }
}

impl Transport for Qemu {
    fn is_lossy(&self) -> bool {
        false
    }

    /// This cannot block on a hung QEMU: one request is outstanding at most, and a pipe holds it.
    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.stdin.write_all(bytes).map_err(|_| self.crash())
    }

    fn receive(&mut self, patience: Duration) -> Result<Vec<u8>> {
        match self.stdout.recv_timeout(patience) {
            Ok(bytes) => Ok(bytes),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(self.crash()),
        }
    }

    fn silence(&mut self, waited: Duration) -> Error {
        failure(format!("{QEMU} hung: the twin gave no answer in {waited:?}, so it was stopped{}", self.log()))
            .with_help("on a slow machine raise --timeout; any --firmware must be a twin built for this board")
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        // Both fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// QEMU would run any other file as raw machine code.
fn check_image(image: &Path) -> Result<()> {
    const ARM: u8 = 40;
    let mut header = Vec::new();
    let read = |file: File| -> io::Result<usize> { file.take(20).read_to_end(&mut header) };
    File::open(image).and_then(read).map_err(|error| Error::io(image, error))?;
    if !matches!(header[..], [0x7F, b'E', b'L', b'F', .., ARM, 0]) {
        let error = failure("this is not an ELF file for 32-bit Arm").at(image.display());
        return Err(error.with_help("`skewless twin --board NAME -o FILE` writes one"));
    }
    Ok(())
}

/// A killed process drops nothing. A twin then ends when its input closes, but a hung one needs the kernel's help.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the request must be made by the child, between fork and exec")]
fn end_with_this_process(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};

    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

#[cfg(not(target_os = "linux"))]
fn end_with_this_process(_: &mut Command) {}
