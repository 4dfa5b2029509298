//! Noughts and crosses for the terminal, on any board from 3×3 to gomoku.
//!
//! Start with the loop in `tui`, the states Menu → Playing → GameOver in `app`, and the rules in
//! [`game`]. Each module imports only from those below it in this list. Public is what the tools,
//! the benchmarks and the tests need.

pub mod cli;

mod tui;

mod ui;

mod app;

mod store;

mod settings;

mod net;

pub mod protocol;

pub mod record;

pub mod puzzle;

pub mod engine;

pub mod game;

mod i18n;

mod text;

#[cfg(unix)]
mod system;
