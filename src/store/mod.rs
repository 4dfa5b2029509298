//! What is kept on disk: the settings, a file for each game, and the progress in puzzles.
//! Nothing is written before the user changes something, and nothing that a person wrote is ever
//! replaced.

mod error;
mod export;
mod file;
mod games;
mod listing;
mod progress;
mod recent;
mod settings;

use std::path::{Path, PathBuf};

pub use error::{Cause, StoreError};
use etcetera::BaseStrategy;
pub use export::export;
pub use games::{Autosave, Origin, SavedGame, today};
pub use listing::Entry;

/// The folders for settings and games, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Store {
    config: Result<PathBuf, StoreError>,
    data: Result<PathBuf, StoreError>,
}

impl Store {
    /// The user's own folders.
    pub fn for_user() -> Self {
        match etcetera::choose_base_strategy() {
            Ok(base) => Self::within(&base.config_dir(), &base.data_dir()),
            Err(_) => {
                let error = Err(StoreError::at("~".as_ref(), Cause::NoHome));
                Self { config: error.clone(), data: error }
            }
        }
    }

    /// Our folders within these two.
    pub fn within(config: &Path, data: &Path) -> Self {
        Self { config: Ok(config.join("tictactoe")), data: Ok(data.join("tictactoe")) }
    }

    /// Removes what a run that was killed in the middle of a save has left behind.
    pub fn tidy(&self) {
        for folder in [&self.config, &self.data].into_iter().flatten() {
            file::remove_stale(folder);
        }
    }
}

#[cfg(test)]
mod progress_tests;
#[cfg(test)]
mod tests;
