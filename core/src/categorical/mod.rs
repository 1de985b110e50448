//! Class labels as vectors.
