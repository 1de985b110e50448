//! The cells of a line.
//!
//! The `csv` crate hides blank lines and cannot split at runs of spaces, and logs need both.

use super::lines::closing_quote;

/// The separator that stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// Yields each cell without its quotes and the spaces around it.
pub(super) struct Cells<'a> {
    rest: Option<&'a [u8]>,
    separator: u8,
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(line: &'a [u8], separator: u8) -> Self {
        Self { rest: Some(if separator == SPACES { line.trim_ascii() } else { line }), separator }
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let mut rest = self.rest?;
        while let [b' ' | b'\t', after @ ..] = rest
            && (self.separator != b'\t' || rest[0] == b' ')
        {
            rest = after;
        }
        let quoted_len = match rest {
            [b'"', inside @ ..] => closing_quote(inside).map_or(0, |len| len + 2),
            _ => 0,
        };
        let separator_at = match self.separator {
            SPACES => rest[quoted_len..].iter().position(|&byte| byte == b' ' || byte == b'\t'),
            separator => rest[quoted_len..].iter().position(|&byte| byte == separator),
        };
        let len = separator_at.map_or(rest.len(), |offset| quoted_len + offset);
        self.rest = rest.get(len + 1..);
        let cell = rest[..len].trim_ascii_end();
        Some(if quoted_len != 0 && quoted_len == cell.len() { cell[1..quoted_len - 1].trim_ascii() } else { cell })
    }
}

/// Whether `line` holds nothing. A spreadsheet writes an empty row as separators alone.
#[inline]
pub(super) fn is_blank(line: &[u8]) -> bool {
    // In a file of one column, `""` is how a missing value is told from a blank row.
    line.iter().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'"')) && line != b"\"\""
}

/// The text of `line`, if it is a comment.
#[inline]
pub(super) fn comment(line: &[u8]) -> Option<&[u8]> {
    const SPREADSHEET_ERRORS: [&[u8]; 7] = [b"N/A", b"DIV/0!", b"VALUE!", b"REF!", b"NAME?", b"NUM!", b"NULL!"];
    match line.trim_ascii_start() {
        [b'#', text @ ..] if SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error)) => None,
        [b'#' | b'%', text @ ..] | [b'/', b'/', text @ ..] => Some(text),
        _ => None,
    }
}

/// Whether `cell` is empty, or is one of the usual words for that.
pub(super) fn is_missing(cell: &[u8]) -> bool {
    ["", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "-"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
}
