//! Expectations on a tensor's shape and element type.
