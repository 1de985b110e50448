//! The files of a data set that was written in parts.

use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result};

/// A folder holds a file of this name while its parts are being written.
const UNFINISHED: &str = "_UNFINISHED";

pub(super) struct Parts {
    pub(super) first: PathBuf,
    pub(super) others: Vec<PathBuf>,
}

/// `path` itself, or the Parquet files in that folder. Names that start with `.` or `_` are bookkeeping, by convention.
pub(super) fn list(path: &Path) -> Result<Parts> {
    if !path.is_dir() {
        return Ok(Parts { first: path.to_owned(), others: Vec::new() });
    }
    if path.join(UNFINISHED).exists() {
        return Err(Error::new(ErrorKind::Corrupt, "the run that writes this folder has not finished")
            .at(path.display())
            .with_help("wait for it, or run it again: it keeps the parts that are done"));
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<_> = entries.map_err(|error| Error::io(path, error))?;
    names.retain(|name| {
        let is_parquet = Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("parquet"));
        is_parquet && !matches!(name.as_encoded_bytes(), [b'.' | b'_', ..])
    });
    // Shorter names first puts part.2 before part.10.
    names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let mut paths = names.into_iter().map(|name| path.join(name));
    let no_parts = || Error::new(ErrorKind::InvalidValue, "this folder holds no .parquet file").at(path.display());
    Ok(Parts { first: paths.next().ok_or_else(no_parts)?, others: paths.collect() })
}
