//! Noughts and crosses for the terminal.

pub mod engine;
pub mod game;
pub mod protocol;
pub mod record;
pub mod text;
