//! Dataframes through Arrow.
