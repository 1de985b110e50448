//! What a user should know about input that could still be read.

use std::fmt;

/// What a [`Warning`] is about, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A file is cut off, or holds bytes that its header does not count.
    Damaged,
    /// Samples lie beyond the range of the pipeline's type, or all round to zero in it.
    Range,
    /// Nothing states a recording's rate, so it is taken to be the pipeline's.
    RateAssumed,
    /// A log does not say which columns are which, or what unit its time has, and the likeliest reading is taken.
    LayoutAssumed,
    /// The pipeline restarts at gaps in a log.
    Gap,
    /// Blank rows, which are ignored, seem to separate takes.
    BlankRows,
    /// Rows without values at the end of a log are dropped.
    Padding,
    /// A recording is too short to give any output.
    TooShort,
    /// The logs of one run name different columns or units.
    ColumnsDiffer,
    /// A file or folder is not read: it is in a format that is not handled, or it is reached twice.
    PassedOver,
    /// No recording falls in one of the splits.
    EmptySplit,
}

/// Something doubtful in the input: what, where, and what to do about it. The library never prints one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
    location: Option<String>,
    help: Option<String>,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), location: None, help: None }
    }

    /// Says where, unless the warning already knows.
    pub(crate) fn at(mut self, location: impl fmt::Display) -> Self {
        self.location.get_or_insert_with(|| location.to_string());
        self
    }

    pub(crate) fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// What the warning is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// What was found and what was done.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, with its line where there is one.
    pub fn location(&self) -> Option<&str> {
        self.location.as_deref()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.location().map(|location| format!("{location}: ")).unwrap_or_default();
        let help = self.help().map(|help| format!("\n  help: {help}")).unwrap_or_default();
        write!(f, "{place}{}{help}", self.message)
    }
}
