//! The choices that the menu makes, flags preset and `settings.toml` keeps.

use std::time::Duration;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::{
    game::{Level, Rules},
    i18n::Language,
};

/// Who plays X against the computer.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum First {
    #[default]
    You,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Rules,
    pub level: Level,
    /// For one move, tip or analysis.
    pub time: Duration,
    pub first: First,
    pub look: Look,
    pub animate: bool,
    pub language: Language,
}

/// One choice. Only the one that changed is stored, so flags never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Rules(Rules),
    Level(Level),
    Time(Duration),
    First(First),
    Look(Look),
    Animate(bool),
    Language(Language),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: Rules::CLASSIC,
            level: Level::default(),
            time: Self::USUAL_TIME,
            first: First::default(),
            look: Look::default(),
            animate: true,
            language: Language::default(),
        }
    }
}

impl Settings {
    pub const USUAL_TIME: Duration = Duration::from_secs(1);
    /// A day, in milliseconds.
    pub const LONGEST_TIME: u64 = 24 * 60 * 60 * 1_000;

    pub const fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Rules(rules) => self.rules = rules,
            Setting::Level(level) => self.level = level,
            Setting::Time(time) => self.time = time,
            Setting::First(first) => self.first = first,
            Setting::Look(look) => self.look = look,
            Setting::Animate(animate) => self.animate = animate,
            Setting::Language(language) => self.language = language,
        }
    }
}
