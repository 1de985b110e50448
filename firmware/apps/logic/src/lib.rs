//! Two applications, written once for every board: [`motion`] and [`audio`].
//!
//! ```text
//! interrupt:  sensor -> Sampler -> queue
//! main loop:                       queue -> App: pipeline -> classifier -> log and LEDs
//! ```
//!
//! A board calls an application's `start`, gives the `Sampler` to its interrupt, and calls [`App::poll`] in its loop.

#![no_std]

mod app;
pub mod audio;
mod classifier;
mod handoff;
pub mod motion;

pub use app::{App, Decision};
