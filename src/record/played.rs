//! A game with its players and their clocks.

use std::time::Duration;

use chrono::NaiveDate;

use super::Summary;
use crate::game::{
    Cell, Clocks, Game, IllegalMove, Mark, Outcome, Player, Seat, Seats, Turn, WinBy,
};

/// A game, and what is known about the playing of it. It displays as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub seats: Seats,
    pub clocks: Option<Clocks>,
    /// Whether the user had help, such as a tip or an undo.
    pub practice: bool,
    /// The day that it began.
    pub date: Option<NaiveDate>,
    /// What a game with another machine is known by, when it is joined again.
    pub remote_id: Option<u64>,
}

impl Record {
    pub const fn new(game: Game, seats: Seats) -> Self {
        Self { game, seats, clocks: None, practice: false, date: None, remote_id: None }
    }

    /// The user plays on from a position, as the side that is to act.
    pub fn practice(game: Game, opponent: Seat) -> Self {
        let seats = Seats::against(opponent, game.actor());
        Self { practice: true, ..Self::new(game, seats) }
    }

    pub const fn summary(&self) -> Summary {
        let Self { seats, practice, date, .. } = *self;
        Summary {
            rules: self.game.rules(),
            outcome: self.game.outcome(),
            seats,
            practice,
            date,
            is_analysis: false,
        }
    }

    /// The player whose time runs while the game is played.
    pub fn on_the_clock(&self) -> Option<Player> {
        let runs = self.clocks.is_some() && Clocks::run_in(&self.game);
        runs.then(|| self.seats.player(self.game.to_move()))
    }

    /// A person's move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.on_the_clock();
        self.game.play(cell)?;
        self.press_clock(mover);
        Ok(())
    }

    /// A person takes a side in Swap2, or with none undertakes to add two stones.
    pub fn answer_offer(&mut self, side: Option<Mark>) {
        match side {
            Some(mark) if self.game.choose_side(mark) => self.seats.change_sides(),
            Some(_) => {}
            None => self.game.extend_offer(),
        }
    }

    /// An engine's turn; none if it is not one that may be taken.
    pub fn take_turn(&mut self, turn: &Turn) -> Option<()> {
        let mover = self.on_the_clock();
        if self.game.take_turn(turn)? {
            self.seats.change_sides();
        }
        self.press_clock(mover);
        Some(())
    }

    fn press_clock(&mut self, mover: Option<Player>) {
        if let (Some(clocks), Some(mover)) = (&mut self.clocks, mover) {
            clocks.press(mover);
        }
    }

    pub fn lose_on_time(&mut self) {
        if let (Some(loser), Some(clocks)) = (self.on_the_clock(), &mut self.clocks) {
            clocks.set(loser, Duration::ZERO);
            self.game.end(Outcome::Win(self.game.to_move().other(), WinBy::Time));
        }
    }

    /// Whether a host's record is this same game, so that it can take its place. This one's last
    /// move may never have arrived, or have been taken back with its reply.
    pub fn is_continued_by(&self, later: &Self) -> bool {
        let moves = self.game.moves();
        self.remote_id.is_some()
            && (self.remote_id, self.game.rules()) == (later.remote_id, later.game.rules())
            && later.game.moves().starts_with(&moves[..moves.len().saturating_sub(2)])
            && (!self.game.is_over() || self.game == later.game)
    }
}
