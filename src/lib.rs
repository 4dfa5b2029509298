//! Noughts and crosses for the terminal.

pub mod engine;
pub mod game;
