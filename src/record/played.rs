//! A game with its players and their clocks.

use std::time::Duration;

use chrono::NaiveDate;

use super::Summary;
use crate::game::{
    Cell, Clocks, Game, IllegalMove, Mark, Outcome, Player, Seat, Seats, Step, Turn, WinBy,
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

    /// Takes moves back with their increments, which never costs a player the last of their time.
    pub fn take_back_to(&mut self, ply: usize) {
        while self.game.moves().len() > ply {
            self.game.undo();
            if let (Some(mover), Some(clocks)) = (self.on_the_clock(), &mut self.clocks) {
                let spare = clocks.left(mover).saturating_sub(Duration::from_secs(1));
                clocks.spend(mover, clocks.control.increment.min(spare));
            }
        }
    }

    pub fn redo(&mut self) -> Option<Step> {
        let mover = self.on_the_clock();
        let step = self.game.redo()?;
        self.press_clock(mover.filter(|_| matches!(step, Step::Move(_))));
        Some(step)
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

    /// Whether a host's record is this same game, and can take its place with nothing lost but an
    /// [unsent move](Self::unsent_move).
    pub fn is_continued_by(&self, later: &Self) -> bool {
        let is_ahead = later.game.moves().starts_with(self.game.moves())
            && (!self.game.is_over() || self.game.outcome() == later.game.outcome());
        self.remote_id.is_some()
            && (self.remote_id, self.game.rules()) == (later.remote_id, later.game.rules())
            && (is_ahead || self.unsent_move(later).is_some())
    }

    /// The user's last move here, if a host's record lacks just that.
    pub fn unsent_move(&self, later: &Self) -> Option<Cell> {
        let &[cell] = self.game.moves().strip_prefix(later.game.moves())? else { return None };
        (later.seats.of(later.game.actor()) == Seat::Person && !later.game.is_over())
            .then_some(cell)
    }
}
