//! Why something could not be read or written, in any language.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{
    i18n::{Language, say},
    record::RecordError,
    text::printable,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    NoHome,
    ReadOnly,
    /// It is a folder or a device.
    NotAFile,
    /// A game was opened from it.
    IsSource,
    /// Anything that reading a record can meet, the system's own errors included.
    Record(RecordError),
    /// The settings break TOML's grammar on this line.
    NotToml(usize),
    UnknownSetting(String),
    /// A setting, and the values that it may have.
    BadSetting(String, String),
    /// The settings can be read, but not changed without changing other bytes.
    NotUtf8,
    BadNames,
}

impl StoreError {
    pub fn at(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }

    /// The cause, then the file. Safe to show.
    pub fn describe(&self, language: Language) -> String {
        let cause = match &self.cause {
            Cause::NoHome => say!(language, "no-home"),
            Cause::ReadOnly => say!(language, "read-only"),
            Cause::NotAFile => say!(language, "not-a-file"),
            Cause::IsSource => say!(language, "is-source"),
            Cause::Record(error) => error.describe(language),
            Cause::NotToml(line) => say!(language, "not-toml", line = line),
            Cause::UnknownSetting(key) => {
                say!(language, "not-understood", text = format!("\"{key}\""))
            }
            Cause::BadSetting(key, values) => {
                say!(language, "bad-setting", key = key, values = values)
            }
            Cause::BadNames => say!(language, "bad-names", count = crate::game::Name::LONGEST),
            Cause::NotUtf8 => say!(language, "not-utf-8"),
        };
        printable(&format!("{cause} ({})", self.path.display()))
    }
}

impl From<RecordError> for Cause {
    fn from(error: RecordError) -> Self {
        Self::Record(error)
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::Record(error.into())
    }
}
