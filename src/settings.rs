//! The choices that the menu makes, flags preset and `settings.toml` keeps.

use std::{fmt, str::FromStr, time::Duration};

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::{
    game::{Level, Names, ParseClockError, Rules, TimeControl},
    i18n::Language,
};

/// Who plays X. Between friends at one keyboard, only `Alternate` changes anything.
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

/// A time control, or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timing(pub Option<TimeControl>);

impl FromStr for Timing {
    type Err = ParseClockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(if text.eq_ignore_ascii_case("off") { None } else { Some(text.parse()?) }))
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(control) => control.fmt(f),
            None => f.write_str("off"),
        }
    }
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
    pub clock: Timing,
    pub names: Names,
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
    Clock(Timing),
    Names(Names),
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
            clock: Timing(None),
            names: Names::default(),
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
            Setting::Clock(clock) => self.clock = clock,
            Setting::Names(names) => self.names = names,
        }
    }
}
