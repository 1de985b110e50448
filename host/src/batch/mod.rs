//! Batches for training.
