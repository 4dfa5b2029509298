//! Finding games among the saved files.

use std::{fs, io::ErrorKind, num::NonZero, path::PathBuf, thread, time::SystemTime};

use jiff::tz::TimeZone;

use super::{SavedGame, Store, StoreError, read};
use crate::record::{Header, Status};

/// One saved game, read no further than its header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its file.
    pub path: PathBuf,
    /// When its last move was saved.
    pub played: SystemTime,
    /// Its board, players and result.
    pub header: Header,
}

/// Every saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Newest first.
    pub entries: Vec<Entry>,
    /// For showing dates.
    pub zone: TimeZone,
}

/// A file's time and path.
type Dated = (SystemTime, PathBuf);

fn entry((played, path): &Dated) -> Result<Entry, StoreError> {
    match read(path).and_then(|text| Header::parse(&text)) {
        Ok(header) => Ok(Entry { path: path.clone(), played: *played, header }),
        Err(error) => Err(StoreError::at(path, error)),
    }
}

/// None for a folder, a pipe, or a file that has just gone.
fn dated(file: &fs::DirEntry) -> Option<Dated> {
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, file.path()))
}

/// Nearly all the time goes in system calls, which cores can share.
fn entries(files: &[Dated]) -> Vec<Result<Entry, StoreError>> {
    const FILES_PER_THREAD: usize = 500;
    let share = files.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    thread::scope(|scope| {
        let shares = files.chunks(share.max(FILES_PER_THREAD));
        let threads: Vec<_> = shares
            .map(|files| scope.spawn(move || files.iter().map(entry).collect::<Vec<_>>()))
            .collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("reading does not panic"))
            .collect()
    })
}

impl Store {
    /// The games' files, newest first.
    fn files(&self) -> Result<Vec<Dated>, StoreError> {
        let folder = self.data.clone()?;
        let is_game = |file: &fs::DirEntry| file.file_name().as_encoded_bytes().ends_with(b".sgf");
        let mut files: Vec<_> = match fs::read_dir(&folder) {
            Ok(files) => files.flatten().filter(is_game).filter_map(|file| dated(&file)).collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(StoreError::at(&folder, error)),
        };
        files.sort_unstable_by(|a, b| (b.0, b.1.as_os_str()).cmp(&(a.0, a.1.as_os_str())));
        Ok(files)
    }

    /// The unfinished game that was played last. `skipped` hears of files that cannot be read; an
    /// error is about the folder.
    pub fn newest_unfinished(
        &self,
        mut skipped: impl FnMut(StoreError),
    ) -> Result<Option<SavedGame>, StoreError> {
        let unfinished = |file| {
            let entry = entry(file)?;
            let saved =
                (entry.header.status == Status::Unfinished).then(|| SavedGame::load(&entry.path));
            Ok(saved.transpose()?.filter(|saved| !saved.record.game.is_over()))
        };
        Ok(self.files()?.iter().find_map(|file| unfinished(file).map_err(&mut skipped).ok()?))
    }

    /// Every game that can be read, with errors as for [`Self::newest_unfinished`].
    pub fn list(&self, mut skipped: impl FnMut(StoreError)) -> Result<Listing, StoreError> {
        let entries = entries(&self.files()?).into_iter();
        let entries = entries.filter_map(|entry| entry.map_err(&mut skipped).ok()).collect();
        Ok(Listing { entries, zone: TimeZone::system() })
    }
}
