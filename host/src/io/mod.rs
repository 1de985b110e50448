//! Reading recordings and writing arrays.
