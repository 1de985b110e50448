//! `skewless verify`, run as a user runs it.

#![cfg(unix)]

mod boards;
mod building;
mod emulator;
mod recordings;
mod serial;
mod support;
