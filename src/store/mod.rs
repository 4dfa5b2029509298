//! What is kept on disk: the settings, and a file for each game. Nothing is written before the
//! user changes something, and nothing that could not be read is ever replaced.

mod games;
mod listing;
mod settings;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
pub use games::{Autosave, Origin, SavedGame};
pub use listing::{Entry, Listing};
pub use settings::{First, Look, Setting, Settings};

use crate::{
    record::{self, RecordError},
    text::printable,
};

/// Why something could not be read or written: the cause, then the file. Safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    /// A fault with one file or folder.
    pub fn at(path: &Path, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self(printable(&format!("{cause} ({})", path.display())))
    }
}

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
            Err(error) => {
                let error = Err(StoreError(error.to_string()));
                Self { config: error.clone(), data: error }
            }
        }
    }

    /// Our folders within these two.
    pub fn within(config: &Path, data: &Path) -> Self {
        Self { config: Ok(config.join("tictactoe")), data: Ok(data.join("tictactoe")) }
    }
}

fn read(path: &Path) -> Result<String, RecordError> {
    record::read_text(File::open(path)?)
}

/// A file in `folder` that holds the text, on disk, and is ready to be renamed into place.
fn staged(folder: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file)
}

#[cfg(test)]
mod tests;
