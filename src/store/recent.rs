//! The order in which games were played. The files' times cannot say, since a clock can go back.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// A name on each line, the last played first.
const FILE: &str = ".recent";
const MOST_GAMES: usize = 100;

fn names(folder: &Path) -> Vec<String> {
    let bytes = super::file::read(&folder.join(FILE)).unwrap_or_default();
    let is_plain = |name: &&str| Path::new(name).file_name().is_some_and(|last| last == *name);
    String::from_utf8_lossy(&bytes).lines().filter(is_plain).map(String::from).collect()
}

/// The games played lately that are still there, the last first.
pub fn games(folder: &Path) -> impl Iterator<Item = PathBuf> {
    names(folder).into_iter().map(|name| folder.join(name)).filter(|path| path.is_file())
}

/// Puts a game first. The list is only a hint, so it is written plainly and a failure is no fault.
pub fn note(folder: &Path, game: &Path) {
    let Some(name) = game.file_name().and_then(|name| name.to_str()) else { return };
    let mut names = names(folder);
    if names.first().is_none_or(|first| first != name) {
        names.retain(|other| other != name);
        names.insert(0, name.into());
        names.truncate(MOST_GAMES);
        _ = fs::write(folder.join(FILE), names.join("\n") + "\n");
    }
}
