//! What the user sees of a run over recordings, and how they stop it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{SigId, flag, low_level};
use skewless::dataset::{Event, Summary};
use skewless::io::WarningKind;
use skewless::{Error, ErrorKind, Result};

/// After this many warnings of one kind, the rest are only counted.
const SHOWN: usize = 20;

/// Draws a bar on a terminal, prints warnings, and turns Ctrl-C into an error so that temporary files are removed.
pub struct Progress {
    bar: ProgressBar,
    warnings: HashMap<WarningKind, usize>,
    interrupt: Interrupt,
}

impl Progress {
    pub fn new(recordings: usize) -> Result<Self> {
        let template = match recordings {
            1 => "{spinner} {msg} in {elapsed}",
            _ => "{wide_bar} {human_pos}/{human_len} recordings, {msg}, {eta} left",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::new(recordings as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, warnings: HashMap::new(), interrupt: Interrupt::catch()? })
    }

    pub fn on_event(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Warning(warning) => {
                let count = self.warnings.entry(warning.kind()).or_default();
                *count += 1;
                if *count <= SHOWN {
                    self.warn(warning);
                }
            }
            Event::Progress(summary) => {
                self.bar.set_message(format!("{} outputs", HumanCount(summary.outputs)));
                self.bar.set_position((summary.recordings + summary.skipped.len()) as u64);
            }
            _ => {}
        }
        if self.interrupt.caught.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted; nothing was written"));
        }
        Ok(())
    }

    /// Prints a warning that is not one of the reader's.
    pub fn warn(&self, warning: impl std::fmt::Display) {
        self.bar.suspend(|| eprintln!("warning: {warning}"));
    }

    /// Clears the bar, and lists the recordings that were skipped.
    pub fn finish(self, summary: &Summary) {
        self.bar.finish_and_clear();
        let unshown: usize = self.warnings.values().map(|count| count.saturating_sub(SHOWN)).sum();
        if unshown > 0 {
            eprintln!("warning: and {unshown} more of the same kinds");
        }
        for (_, error) in &summary.skipped {
            eprintln!("warning: skipped {error}");
        }
    }
}

/// Catches the signals that ask a process to end, for as long as it lives.
struct Interrupt {
    caught: Arc<AtomicBool>,
    actions: Vec<SigId>,
}

impl Interrupt {
    fn catch() -> Result<Self> {
        let caught = Arc::new(AtomicBool::new(false));
        let mut actions = Vec::new();
        for signal in [SIGINT, SIGTERM] {
            // A second signal ends the process at once, in case it is stuck in a read.
            actions.push(flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&caught))?);
            actions.push(flag::register(signal, Arc::clone(&caught))?);
        }
        Ok(Self { caught, actions })
    }
}

impl Drop for Interrupt {
    /// The signals go back to any handler from before, such as Python's. The system's default does not come back, so
    /// a command should end soon after this.
    fn drop(&mut self) {
        for action in self.actions.drain(..) {
            low_level::unregister(action);
        }
    }
}
