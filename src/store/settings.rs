//! The choices made in the menu, and `settings.toml`.

use std::{io::ErrorKind, path::Path, str::FromStr};

use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use toml_edit::{DocumentMut, Item, Value};

use super::{Store, StoreError, read, staged};
use crate::{
    game::Level,
    game::{Rules, RulesError},
    i18n::Language,
    record::RecordError,
    text::excerpt,
};

const FILE: &str = "settings.toml";
const FORMAT: i64 = 1;

/// Who plays X against the computer.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum First {
    /// The user.
    #[default]
    You,
    /// The computer.
    Computer,
    /// The user, then each in turn.
    Alternate,
}

/// How the board is drawn.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Look {
    /// X and O in the terminal's own colours.
    #[default]
    Classic,
    /// Black and white stones on wood.
    Stones,
    /// Seven-bit characters.
    Ascii,
}

/// All the choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The board and K.
    pub rules: Rules,
    /// How well the computer plays.
    pub level: Level,
    /// Who starts.
    pub first: First,
    /// How the board is drawn.
    pub look: Look,
    /// What the screen speaks.
    pub language: Language,
}

/// One choice. Only the one that changed is stored, so flags never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Rules(Rules),
    Level(Level),
    First(First),
    Look(Look),
    Language(Language),
}

impl Default for Settings {
    fn default() -> Self {
        let (level, first, look, language) = Default::default();
        Self { rules: Rules::CLASSIC, level, first, look, language }
    }
}

impl Settings {
    /// Makes one choice.
    pub const fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Rules(rules) => self.rules = rules,
            Setting::Level(level) => self.level = level,
            Setting::First(first) => self.first = first,
            Setting::Look(look) => self.look = look,
            Setting::Language(language) => self.language = language,
        }
    }

    /// These settings with a file's laid over them.
    fn overlaid(mut self, document: &DocumentMut) -> Result<Self, String> {
        let version = document.get("version").and_then(Item::as_integer);
        if let Some(version) = version.filter(|&version| version > FORMAT) {
            return Err(format!(
                "the file is in format {version}, from a newer version of tictactoe"
            ));
        }
        let (mut size, mut win) = (self.rules.size(), None);
        for (key, item) in document.iter() {
            let number = item.as_integer().map(|number| number.to_string());
            let text = item.as_str().or(number.as_deref()).unwrap_or_default().trim();
            match key {
                "version" if version.is_some() => {}
                "size" => size = text.parse().map_err(|error: RulesError| error.to_string())?,
                "win" => win = Some(text.parse().unwrap_or(0)),
                "level" => self.level = choice(key, text)?,
                "first" => self.first = choice(key, text)?,
                "look" => self.look = choice(key, text)?,
                "lang" => self.language = choice(key, text)?,
                _ => return Err(format!("\"{}\" is not understood", excerpt(key))),
            }
        }
        self.rules = Rules::or_usual(size, win).map_err(|error| error.to_string())?;
        Ok(self)
    }
}

fn choice<T: FromStr + VariantArray + ToString>(key: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|_| {
        let names: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        format!("{key} must be one of {}", names.join(", "))
    })
}

/// The file and what it says. A missing one says nothing.
fn load(path: &Path, defaults: Settings) -> Result<(DocumentMut, Settings), StoreError> {
    let text = match read(path) {
        Err(RecordError::Io(error)) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.map_err(|error| StoreError::at(path, error))?,
    };
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        StoreError::at(path, format!("line {line}: {}", error.message()))
    })?;
    let settings = defaults.overlaid(&document).map_err(|error| StoreError::at(path, error))?;
    Ok((document, settings))
}

impl Store {
    /// The stored settings, with `defaults` for any that are not stored.
    pub fn settings(&self, defaults: Settings) -> Result<Settings, StoreError> {
        Ok(load(&self.config.clone()?.join(FILE), defaults)?.1)
    }

    /// Stores one choice, and leaves the rest of the file, comments included, as it is.
    pub fn remember(&self, setting: Setting) -> Result<(), StoreError> {
        let path = self.config.clone()?.join(FILE);
        // If the file is a link, as dotfile managers make it, the link must stay.
        let path = path.canonicalize().unwrap_or(path);
        let (mut document, _) = load(&path, Settings::default())?;
        let mut set = |key: &str, mut value: Value| {
            if let Some(old) = document.get(key).and_then(Item::as_value) {
                value.decor_mut().clone_from(old.decor());
            }
            document[key] = value.into();
        };
        set("version", FORMAT.into());
        match setting {
            Setting::Rules(rules) => {
                set("size", rules.size().to_string().into());
                set("win", (rules.win() as i64).into());
            }
            Setting::Level(level) => set("level", level.to_string().into()),
            Setting::First(first) => set("first", first.to_string().into()),
            Setting::Look(look) => set("look", look.to_string().into()),
            Setting::Language(language) => set("lang", language.to_string().into()),
        }
        let folder = path.parent().unwrap_or(&path);
        let written =
            staged(folder, &document.to_string()).and_then(|file| Ok(file.persist(&path)?));
        written.map(drop).map_err(|error| StoreError::at(&path, error))
    }
}
