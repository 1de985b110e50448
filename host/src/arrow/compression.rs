//! The codecs of Parquet and IPC files.

/// How to compress a file. Reading finds out by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// No compression.
    #[default]
    None,
    /// Snappy, for Parquet only.
    Snappy,
    /// gzip, for Parquet only.
    Gzip,
    /// Brotli, for Parquet only.
    Brotli,
    /// LZ4.
    Lz4,
    /// Zstandard.
    Zstd,
}
