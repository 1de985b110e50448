//! The audio front end of TFLite Micro, to the bit.
//!
//! Every rounding here is that front end's, and so is each place where one of its 16-bit values wraps round.

pub mod filterbank;
pub mod log;
pub mod noise;
pub mod spectrum;
