//! The running score of games on one board against one opponent.

use std::path::{Path, PathBuf};

use super::Session;
use crate::{
    game::{Names, Outcome, Player, Rules, Seat, Seats},
    record::Record,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Player),
    Nobody,
}

impl Winner {
    pub fn of(outcome: Outcome, seats: Seats) -> Self {
        outcome.winner().map_or(Self::Nobody, |mark| Self::Player(seats.player(mark)))
    }
}

/// It keeps each game's result and not a sum, so a result cannot count twice, and goes whenever
/// its last move is taken back.
#[derive(Debug, Default)]
pub struct Score {
    series: Option<(Rules, Seat, Names)>,
    games: Vec<Counted>,
}

#[derive(Debug)]
struct Counted {
    session: u64,
    /// By which it is known if it is opened again.
    path: Option<PathBuf>,
    /// None while it is unfinished.
    winner: Option<Winner>,
}

impl Score {
    pub fn count(&self, winner: Winner) -> usize {
        self.games.iter().filter(|game| game.winner == Some(winner)).count()
    }

    pub fn last(&self) -> Option<Winner> {
        self.games.iter().rev().find_map(|game| game.winner)
    }

    /// Starts afresh if the game's board or opponent is another.
    pub(super) fn begin(&mut self, record: &Record) {
        let series = Some((record.game.rules(), record.seats.opponent(), record.seats.names));
        if series != self.series {
            *self = Self { series, games: Vec::new() };
        }
    }

    /// Takes the result of the game on the screen as it now stands, if it was played in this run.
    pub(super) fn follow(&mut self, session: &Session) {
        let winner = session.game().outcome().map(|outcome| Winner::of(outcome, session.seats()));
        match self.games.iter_mut().find(|game| game.session == session.id()) {
            Some(game) => game.winner = winner,
            None if session.was_played() => {
                self.games.push(Counted { session: session.id(), path: None, winner });
            }
            None => {}
        }
    }

    pub(super) fn saved(&mut self, session: u64, path: PathBuf) {
        if let Some(game) = self.games.iter_mut().find(|game| game.session == session) {
            game.path = Some(path);
        }
    }

    pub(super) fn reopened(&mut self, path: &Path, session: u64) {
        if let Some(game) = self.games.iter_mut().find(|game| game.path.as_deref() == Some(path)) {
            game.session = session;
        }
    }
}
