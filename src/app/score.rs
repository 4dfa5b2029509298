//! The running score of games on one board against one opponent.

use super::Session;
use crate::{
    game::{Mark, Rules},
    record::{Opponent, Record, Status},
};

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// The user against the computer, or X between friends.
    Home,
    /// The computer, or O between friends.
    Away,
    /// It was drawn.
    Nobody,
}

impl Winner {
    /// The side that plays `mark`.
    pub fn playing(mark: Mark, opponent: Opponent) -> Self {
        if opponent.mark().unwrap_or(Mark::O) == mark { Self::Away } else { Self::Home }
    }

    /// None for a game that has not ended.
    pub fn of(status: Status, opponent: Opponent) -> Option<Self> {
        match status {
            Status::Unfinished => None,
            Status::Won(mark) => Some(Self::playing(mark, opponent)),
            Status::Drawn => Some(Self::Nobody),
        }
    }
}

/// Games won by each side, and drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    counts: [u32; 3],
    /// The latest result.
    pub last: Option<Winner>,
    series: Option<(Rules, Opponent)>,
}

impl Score {
    /// How many games ended so.
    pub const fn count(&self, winner: Winner) -> u32 {
        self.counts[winner as usize]
    }

    /// Counts one game.
    pub(super) const fn add(&mut self, winner: Winner) {
        self.counts[winner as usize] += 1;
        self.last = Some(winner);
    }

    /// With this game's result, if it was played to its end here.
    pub(super) fn with(mut self, session: &Session) -> Self {
        if let Some(winner) =
            Winner::of(session.game().into(), session.opponent()).filter(|_| session.was_played())
        {
            self.add(winner);
        }
        self
    }

    /// The score as a game begins: afresh if its board or its opponent is another.
    pub(super) fn before(self, record: &Record) -> Self {
        let series = Some((record.game.rules(), record.opponent.playing(Mark::O)));
        if series == self.series { self } else { Self { series, ..Self::default() } }
    }
}
