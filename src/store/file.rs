//! Writing a file in one step, so that a kill leaves the old bytes or the new.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::NamedTempFile;

use super::Cause;
use crate::record::{self, RecordError};

/// How the name of a file that is still being written starts. Its writer holds a lock on it.
const STAGED: &str = ".tmp-tictactoe-";
/// Format 1 took no lock, and had this before the random letters.
const STAGED_IN_FORMAT_1: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No save takes so long.
const STALE_AGE: Duration = Duration::from_secs(60);
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

pub fn read(path: &Path) -> Result<Vec<u8>, RecordError> {
    record::read_bytes(File::open(path)?)
}

/// Gives a file other bytes, or creates it. A link stays a link, a mode stays as it was, and a
/// read-only file is left alone.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Cause> {
    let path = link_target(path);
    let permissions = match fs::metadata(&path) {
        Ok(metadata) if metadata.permissions().readonly() => return Err(Cause::ReadOnly),
        Ok(metadata) => Some(metadata.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let file = staged(path.parent().unwrap_or(&path), bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.persist(&path).map_err(io::Error::from)?;
    Ok(())
}

/// Creates a file in `folder`, whose name is made from some random letters.
pub fn create(folder: &Path, bytes: &[u8], name: impl Fn(&str) -> String) -> io::Result<PathBuf> {
    let file = staged(folder, bytes)?;
    let staged_name = file.path().file_name().unwrap_or_default().to_string_lossy();
    let path = folder.join(name(staged_name.trim_start_matches(STAGED)));
    file.persist_noclobber(&path)?;
    Ok(path)
}

/// Creates a file for the user, with the usual mode, in a folder that exists. It replaces nothing.
pub fn create_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    // Half a record would pass for a whole one that is damaged.
    file.write_all(bytes).and_then(|()| file.sync_data()).inspect_err(|_| _ = fs::remove_file(path))
}

/// Where a chain of links ends, whether or not a file is there yet.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

fn staged(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(STAGED).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?;
    // Where the file system has no locks, age alone shows that a file is stale.
    _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Removes staged files whose writers have gone. One that cannot be removed does no harm.
pub fn remove_stale(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_stale(&entry).unwrap_or(false) {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(entry: &fs::DirEntry) -> io::Result<bool> {
    let name = entry.file_name();
    let is_named = |prefix: &str| {
        name.as_encoded_bytes().strip_prefix(prefix.as_bytes()).is_some_and(|letters| {
            letters.len() == RANDOM_LETTERS && letters.iter().all(u8::is_ascii_alphanumeric)
        })
    };
    if !(is_named(STAGED) || is_named(STAGED_IN_FORMAT_1)) || !entry.file_type()?.is_file() {
        return Ok(false);
    }
    let metadata = entry.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > STALE_AGE);
    Ok(match File::open(entry.path())?.try_lock() {
        Err(fs::TryLockError::WouldBlock) => false,
        // A writer takes its lock before it writes.
        Ok(()) if is_named(STAGED) && metadata.len() > 0 => true,
        _ => is_old && (is_named(STAGED) || holds_a_save(&entry.path())),
    })
}

/// A person's file may have such a name too.
fn holds_a_save(path: &Path) -> bool {
    read(path).is_ok_and(|bytes| {
        let text = String::from_utf8_lossy(&bytes);
        text.is_empty() || text.starts_with("(;") || text.contains("version = 1\n")
    })
}
