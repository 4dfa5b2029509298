//! How well the computer plays.

use std::{fmt, str::FromStr};

use super::Rules;

/// Random, or one of twelve steps up to Best. Random is [`random_move`](super::random_move); the
/// engine plays the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is one of {}", Level::CHOICES)]
pub struct ParseLevelError;

impl Level {
    pub const RANDOM: Self = Self(0);
    pub const EASY: Self = Self(1);
    pub const MEDIUM: Self = Self(3);
    pub const HARD: Self = Self(6);
    pub const BEST: Self = Self(12);
    pub const NAMED: [(Self, &str); 5] = [
        (Self::RANDOM, "random"),
        (Self::EASY, "easy"),
        (Self::MEDIUM, "medium"),
        (Self::HARD, "hard"),
        (Self::BEST, "best"),
    ];
    pub const CHOICES: &str = "random, easy, medium, hard, best, 1-12";

    /// Weakest first.
    pub fn all() -> Vec<Self> {
        (0..=Self::BEST.0).map(Self).collect()
    }

    /// Those that play differently on a board. On a small one, or with a line that is too easy or
    /// too hard to make, neighbours play alike and only the named ones are left.
    pub fn distinct_on(rules: Rules) -> Vec<Self> {
        const SMALLEST_AREA: usize = 81;
        let has_room = rules.size().area() >= SMALLEST_AREA && (5..=6).contains(&rules.win());
        Self::all().into_iter().filter(|level| has_room || level.name().is_some()).collect()
    }

    /// The next that is stronger on a board.
    pub fn next_on(self, rules: Rules) -> Option<Self> {
        Self::distinct_on(rules).into_iter().find(|&level| level > self)
    }

    /// From 1 to 12, or 0 for Random.
    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(level, _)| level == self).map(|(_, name)| name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMED.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let numbered = text.parse().ok().filter(|number| (1..=Self::BEST.0).contains(number));
        named.map(|(level, _)| level).or(numbered.map(Self)).ok_or(ParseLevelError)
    }
}
