//! Noughts and crosses for the terminal.

pub mod game;
