//! Batches of sequences of unequal length.
