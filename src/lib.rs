//! Noughts and crosses for the terminal.

pub mod app;
pub mod engine;
pub mod game;
pub mod i18n;
pub mod protocol;
pub mod record;
pub mod store;
pub mod text;
