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

/// A file's time and path, which sort oldest first.
type Dated = (SystemTime, PathBuf);

fn entry((played, path): Dated) -> Result<Entry, StoreError> {
    match read(&path).and_then(|text| Header::parse(&text)) {
        Ok(header) => Ok(Entry { path, played, header }),
        Err(error) => Err(StoreError::at(&path, error)),
    }
}

/// None for a folder, a pipe, or a file that has just gone.
fn dated(file: &fs::DirEntry) -> Option<Dated> {
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, file.path()))
}

impl Store {
    fn files(&self) -> Result<Vec<fs::DirEntry>, StoreError> {
        let folder = self.data.clone()?;
        let is_game = |file: &fs::DirEntry| file.file_name().as_encoded_bytes().ends_with(b".sgf");
        match fs::read_dir(&folder) {
            Ok(files) => Ok(files.flatten().filter(is_game).collect()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(StoreError::at(&folder, error)),
        }
    }

    /// The unfinished game that was played last. `skipped` hears of files that cannot be read; an
    /// error is about the folder.
    pub fn newest_unfinished(
        &self,
        mut skipped: impl FnMut(StoreError),
    ) -> Result<Option<SavedGame>, StoreError> {
        let mut files: Vec<_> = self.files()?.iter().filter_map(dated).collect();
        files.sort_unstable();
        let unfinished = |file| {
            let entry = entry(file)?;
            let saved =
                (entry.header.status == Status::Unfinished).then(|| SavedGame::load(&entry.path));
            Ok(saved.transpose()?.filter(|saved| !saved.record.game.is_over()))
        };
        Ok(files.into_iter().rev().find_map(|file| unfinished(file).map_err(&mut skipped).ok()?))
    }

    /// Every game that can be read, with errors as for [`Self::newest_unfinished`].
    pub fn list(&self, mut skipped: impl FnMut(StoreError)) -> Result<Listing, StoreError> {
        /// Nearly all the time goes in system calls, which cores can share.
        const FILES_PER_THREAD: usize = 500;
        let files = self.files()?;
        let share = files.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
        let read_all =
            |files: &[fs::DirEntry]| files.iter().filter_map(dated).map(entry).collect::<Vec<_>>();
        let mut entries: Vec<_> = thread::scope(|scope| {
            let shares = files.chunks(share.max(FILES_PER_THREAD));
            let readers: Vec<_> =
                shares.map(|files| scope.spawn(move || read_all(files))).collect();
            let read = readers
                .into_iter()
                .flat_map(|reader| reader.join().expect("reading does not panic"));
            read.filter_map(|entry| entry.map_err(&mut skipped).ok()).collect()
        });
        entries.sort_unstable_by(|a, b| {
            (b.played, b.path.as_os_str()).cmp(&(a.played, a.path.as_os_str()))
        });
        Ok(Listing { entries, zone: TimeZone::system() })
    }
}
