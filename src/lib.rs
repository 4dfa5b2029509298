//! Noughts and crosses for the terminal, on any board from 3×3 to gomoku.
//!
//! Start with the loop in [`tui`], the three states in [`app`], and the rules in [`game`]. Each
//! module imports only from those below it in this list.

pub mod cli;

pub mod tui;

pub mod ui;

pub mod app;

pub mod store;

pub mod protocol;

pub mod record;

pub mod engine;

pub mod game;

pub mod i18n;

pub mod text;
