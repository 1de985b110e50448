//! Sparse arrays.
