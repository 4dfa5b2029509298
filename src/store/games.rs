//! Saving and loading one game.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, Utc};

use super::{Cause, Store, StoreError, file, recent};
use crate::record::{self, Document, Given, Reading, Record, sgf};

/// A file that we wrote, and what it held when we last read or wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The day of the game, for a record that does not say.
    date: NaiveDate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub reading: Reading,
    pub path: PathBuf,
    /// None if the file holds anything that we did not write, and so must never change.
    pub origin: Option<Origin>,
}

impl SavedGame {
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        Self::read(path).map_err(|cause| StoreError::at(path, cause))
    }

    fn read(path: &Path) -> Result<Self, Cause> {
        let bytes = file::read(path)?;
        let text = record::decode(&bytes).into_owned();
        let reading = sgf::reading(&text, Given::default())?;
        let rewritten = if reading.is_analysis {
            reading.study.to_string()
        } else {
            reading.record.to_string()
        };
        let origin = if sgf::is_ours(&text, &rewritten) {
            let date = local_date(fs::metadata(path)?.modified()?);
            Some(Origin { path: path.into(), bytes, date })
        } else {
            None
        };
        Ok(Self { reading, path: path.into(), origin })
    }
}

pub fn today() -> NaiveDate {
    local_date(SystemTime::now())
}

fn local_date(time: SystemTime) -> NaiveDate {
    local_time(time).date()
}

/// A file may carry any time, and chrono's own conversion panics outside its calendar.
pub(super) fn local_time(time: SystemTime) -> NaiveDateTime {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let time = DateTime::from_timestamp(seconds.cast_signed(), 0).unwrap_or_default();
    time.naive_utc().checked_add_offset(*time.with_timezone(&Local).offset()).unwrap_or_default()
}

/// Keeps one game's file up to date. It never deletes one.
#[derive(Debug)]
pub struct Autosave {
    origin: Option<Origin>,
}

impl Autosave {
    /// For a game that came from a file of ours, or has none yet.
    pub const fn new(origin: Option<Origin>) -> Self {
        Self { origin }
    }

    /// Replaces the game's file in one step, and returns its path. If anyone else has changed or
    /// protected that file, the game moves to a new one, so that nobody loses anything.
    pub fn save(
        &mut self,
        store: &Store,
        document: impl Into<Document>,
    ) -> Result<PathBuf, StoreError> {
        let folder = store.data.clone()?;
        let mut document = document.into();
        let date = document.date_or(self.origin.as_ref().map_or_else(today, |origin| origin.date));
        let bytes = document.to_string().into_bytes();
        let path = self.write(&folder, &bytes).map_err(|cause| StoreError::at(&folder, cause))?;
        recent::note(&folder, &path);
        self.origin = Some(Origin { path: path.clone(), bytes, date });
        Ok(path)
    }

    fn write(&self, folder: &Path, bytes: &[u8]) -> Result<PathBuf, Cause> {
        // The lock is held from the comparison to the rename.
        if let Some(origin) = &self.origin
            && let Some(_lock) = lock(folder)
            && file::read(&origin.path).is_ok_and(|now| now == origin.bytes)
            && file::replace(&origin.path, bytes).is_ok()
        {
            return Ok(origin.path.clone());
        }
        // Names sort as the games began.
        let time = Utc::now().format("%Y-%m-%d_%H-%M-%S-%3f");
        Ok(file::create(folder, bytes, |letters| format!("{time}_{letters}.sgf"))?)
    }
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
    /// The file from an earlier visit to a game on another machine.
    pub fn earlier_copy(&self, record: &Record) -> Option<SavedGame> {
        let folder = self.data.as_ref().ok().filter(|_| record.remote_id.is_some())?;
        let mut games = recent::games(folder).filter_map(|path| SavedGame::load(&path).ok());
        games.find(|saved| saved.reading.record.is_continued_by(record))
    }

    /// Deletes a listed game. Of a link, only the link goes.
    pub fn delete(path: &Path) -> Result<(), StoreError> {
        fs::remove_file(path).map_err(|error| StoreError::at(path, error))
    }
}
