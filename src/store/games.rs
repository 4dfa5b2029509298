//! Saving and loading one game.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{Store, StoreError, read, staged};
use crate::record::{Given, Record};

/// A game's file, and what it held when we last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    text: String,
}

/// A game as it was loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    /// The game.
    pub record: Record,
    /// Where from.
    pub origin: Origin,
}

impl SavedGame {
    /// Reads one of our files.
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        let text = read(path).map_err(|error| StoreError::at(path, error))?;
        let record =
            Record::parse(&text, Given::default()).map_err(|error| StoreError::at(path, error))?;
        Ok(Self { record, origin: Origin { path: path.into(), text } })
    }
}

/// Keeps one game's file up to date.
#[derive(Debug)]
pub struct Autosave {
    origin: Option<Origin>,
}

impl Autosave {
    /// For a game that came from a file of ours, or has none yet.
    pub const fn new(origin: Option<Origin>) -> Self {
        Self { origin }
    }

    /// Replaces the game's file in one step. If another window has changed that file, this game
    /// moves to a new one, so that neither loses a move. A game with no move has no file.
    pub fn save(&mut self, store: &Store, record: &Record) -> Result<(), StoreError> {
        let folder = store.data.clone()?;
        self.write(&folder, record).map_err(|error| StoreError::at(&folder, error))
    }

    fn write(&mut self, folder: &Path, record: &Record) -> io::Result<()> {
        let text = record.to_string();
        let file = (!record.game.moves().is_empty()).then(|| staged(folder, &text)).transpose()?;
        // Held from the comparison to the rename.
        let lock = self.origin.as_ref().and_then(|_| lock(folder));
        let unchanged = |origin: &&Origin| {
            lock.is_some() && read(&origin.path).is_ok_and(|text| text == origin.text)
        };
        let path = match (file, self.origin.as_ref().filter(unchanged)) {
            (Some(file), Some(origin)) => {
                file.persist(&origin.path).map(|_| Some(origin.path.clone()))?
            }
            (Some(file), None) => {
                let path = new_path(folder, file.path());
                file.persist_noclobber(&path).map(|_| Some(path))?
            }
            (None, Some(origin)) => fs::remove_file(&origin.path).map(|()| None)?,
            (None, None) => None,
        };
        self.origin = path.map(|path| Origin { path, text });
        Ok(())
    }
}

/// The time, so that names sort as the games began, and the staged file's random letters.
fn new_path(folder: &Path, staged: &Path) -> PathBuf {
    let name = staged.file_name().unwrap_or_default().to_string_lossy();
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d_%H-%M-%S-%3f");
    folder.join(format!("{time}_{}.sgf", name.trim_start_matches(".tmp")))
}

/// None if another window keeps the lock, as a suspended one may.
fn lock(folder: &Path) -> Option<File> {
    const TRIES: usize = 200;
    let file = File::options().append(true).create(true).open(folder.join(".lock")).ok()?;
    for _ in 0..TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            // Where the file system has no locks, the comparison alone must do.
            Ok(()) | Err(TryLockError::Error(_)) => return Some(file),
        }
    }
    None
}

impl Store {
    /// Deletes a listed game.
    pub fn delete(path: &Path) -> Result<(), StoreError> {
        fs::remove_file(path).map_err(|error| StoreError::at(path, error))
    }
}
