//! Nested maps, lists and tuples of arrays.
