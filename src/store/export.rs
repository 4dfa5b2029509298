//! Saving under a name that the user typed.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{Cause, StoreError, file, games::today};
use crate::record::Document;

/// Writes the file and returns its whole path; none if a file is in the way, and may not be
/// replaced. None of `sources` ever is.
pub fn export(
    name: &str,
    mut document: Document,
    may_replace: bool,
    sources: &[PathBuf],
) -> Result<Option<PathBuf>, StoreError> {
    document.date_or(today());
    let path = path_of(name).map_err(|cause| StoreError::at(name.as_ref(), cause))?;
    let written = write(&path, document.to_string().as_bytes(), may_replace, sources);
    Ok(written.map_err(|cause| StoreError::at(&path, cause))?.then_some(path))
}

/// A name is relative to the working folder or to `~`, and ends in `.sgf` unless it says otherwise.
fn path_of(name: &str) -> Result<PathBuf, Cause> {
    let mut path = match Path::new(name).strip_prefix("~") {
        Ok(rest) => etcetera::home_dir().or(Err(Cause::NoHome))?.join(rest),
        Err(_) => std::path::absolute(name)?,
    };
    if path.is_dir() || name.ends_with(std::path::is_separator) {
        return Err(Cause::NotAFile);
    }
    // The dots of "Ada vs. Bob" or of a date start no extension.
    if !path
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic))
    {
        path.add_extension("sgf");
    }
    Ok(path)
}

fn write(path: &Path, bytes: &[u8], may_replace: bool, sources: &[PathBuf]) -> Result<bool, Cause> {
    let Ok(existing) = fs::canonicalize(path) else {
        return match file::create_new(path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && may_replace => {
                file::replace(path, bytes).map(|()| true)
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            created => Ok(created.map(|()| true)?),
        };
    };
    if sources.iter().any(|source| fs::canonicalize(source).is_ok_and(|source| source == existing))
    {
        return Err(Cause::IsSource);
    }
    if !existing.is_file() {
        return Err(Cause::NotAFile);
    }
    if may_replace {
        file::replace(path, bytes)?;
    }
    Ok(may_replace)
}
