//! Parquet files of extracted features.
