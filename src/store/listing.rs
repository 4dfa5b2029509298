//! Finding games among the saved files.

use std::{
    fs,
    io::ErrorKind,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
    time::SystemTime,
};

use chrono::NaiveDateTime;

use super::{SavedGame, Store, StoreError, file, games::local_time, recent};
use crate::record::{self, Summary, sgf};

/// One line of the list of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: PathBuf,
    /// When its file last changed, in local time.
    pub saved: NaiveDateTime,
    pub summary: Summary,
}

/// A file's time and path.
type Dated = (SystemTime, PathBuf);

fn summary(path: &Path) -> Result<Summary, StoreError> {
    file::read(path)
        .and_then(|bytes| sgf::summary(&record::decode(&bytes)))
        .map_err(|error| StoreError::at(path, error))
}

/// None for a folder, a pipe, another kind of file, or one that has just gone. Links are followed.
fn dated(file: &fs::DirEntry) -> Option<Dated> {
    let path = file.path();
    if !path.extension()?.eq_ignore_ascii_case("sgf") {
        return None;
    }
    let is_link = file.file_type().ok()?.is_symlink();
    let metadata = if is_link { fs::metadata(&path) } else { file.metadata() }.ok()?;
    if metadata.is_file() { Some((metadata.modified().ok()?, path)) } else { None }
}

/// Nearly all the time goes in system calls, which cores can share.
fn entries(files: &[Dated]) -> Vec<Result<Entry, StoreError>> {
    const FILES_PER_THREAD: usize = 500;
    let read = |files: &[Dated]| -> Vec<_> {
        let entry = |(time, path): &Dated| {
            let saved = local_time(*time);
            Ok(Entry { path: path.clone(), saved, summary: summary(path)? })
        };
        files.iter().map(entry).collect()
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let shares = files.chunks(files.len().div_ceil(cores).max(FILES_PER_THREAD));
    thread::scope(|scope| {
        let start =
            |files| (files, thread::Builder::new().spawn_scoped(scope, move || read(files)));
        let mut entries = Vec::with_capacity(files.len());
        for (files, thread) in shares.map(start).collect::<Vec<_>>() {
            entries.extend(match thread {
                Ok(thread) => thread.join().expect("reading does not panic"),
                Err(_) => read(files),
            });
        }
        entries
    })
}

/// The games' files, newest first.
fn files(folder: &Path) -> Result<Vec<Dated>, StoreError> {
    let mut files: Vec<_> = match fs::read_dir(folder) {
        Ok(files) => files.flatten().filter_map(|file| dated(&file)).collect(),
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(StoreError::at(folder, error)),
    };
    files.sort_unstable_by(|a, b| (b.0, b.1.as_os_str()).cmp(&(a.0, a.1.as_os_str())));
    Ok(files)
}

fn load_if_unfinished(path: &Path) -> Result<Option<SavedGame>, StoreError> {
    let summary = summary(path)?;
    if summary.outcome.is_some() || summary.is_analysis {
        return Ok(None);
    }
    let saved = SavedGame::load(path)?;
    Ok(if saved.reading.record.game.is_over() { None } else { Some(saved) })
}

impl Store {
    /// The unfinished game that was played last. `skipped` hears of files that cannot be read; an
    /// error is about the folder.
    pub fn last_unfinished(
        &self,
        mut skipped: impl FnMut(StoreError),
    ) -> Result<Option<SavedGame>, StoreError> {
        let folder = self.data.clone()?;
        let mut unfinished =
            |path: PathBuf| load_if_unfinished(&path).map_err(&mut skipped).ok()?;
        if let Some(saved) = recent::games(&folder).find_map(&mut unfinished) {
            return Ok(Some(saved));
        }
        Ok(files(&folder)?.into_iter().map(|(_, path)| path).find_map(unfinished))
    }

    /// Every game that can be read, newest first, with errors as for [`Self::last_unfinished`].
    pub fn list(&self, mut skipped: impl FnMut(StoreError)) -> Result<Vec<Entry>, StoreError> {
        let entries = entries(&files(&self.data.clone()?)?).into_iter();
        Ok(entries.filter_map(|entry| entry.map_err(&mut skipped).ok()).collect())
    }
}
