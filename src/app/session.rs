//! One game on the screen, from Playing to GameOver and back.

use super::{Notice, Request};
use crate::{
    game::{Cell, Game, Step},
    record::{self, Opponent, Record},
    store::Origin,
};

/// A game, its players, and whether its file is up to date.
#[derive(Clone, Debug)]
pub struct Session {
    id: u64,
    record: Record,
    origin: Option<Origin>,
    /// Whether a move has been made in it since it came on the screen.
    played: bool,
    unsaved: bool,
    /// Where Enter places.
    pub cursor: Cell,
    /// Whether the values are on.
    pub shows_values: bool,
}

impl Session {
    pub(super) fn new(id: u64, record: Record, origin: Option<Origin>) -> Self {
        let cursor =
            record.game.moves().last().copied().unwrap_or(record.game.rules().size().centre());
        Self { id, record, origin, played: false, unsaved: false, cursor, shows_values: false }
    }

    /// Which game of this run it is.
    pub const fn id(&self) -> u64 {
        self.id
    }

    /// The game.
    pub const fn game(&self) -> &Game {
        &self.record.game
    }

    /// Whom the user plays.
    pub const fn opponent(&self) -> Opponent {
        self.record.opponent
    }

    /// Whether the side to move is not a person's.
    pub fn is_computers_turn(&self) -> bool {
        self.opponent().mark() == Some(self.game().to_move())
    }

    /// Whether the game was played here, and not just opened.
    pub(super) const fn was_played(&self) -> bool {
        self.played
    }

    pub(super) fn play(&mut self, cell: Cell) -> Result<(), Notice> {
        self.record.game.play(cell).map_err(|illegal| Notice::Refused(illegal.into()))?;
        (self.played, self.unsaved) = (true, true);
        Ok(())
    }

    pub(super) fn play_list(&mut self, text: &str) -> Result<(), Notice> {
        let before = self.game().moves().len();
        record::play_list(&mut self.record.game, text).map_err(|bad| {
            match bad.number - before {
                1 if !text.contains([' ', ',']) => Notice::Refused(bad.fault),
                _ => Notice::BadList(bad),
            }
        })?;
        if let [.., last] = self.game().moves()[before..] {
            (self.played, self.unsaved, self.cursor) = (true, true, last);
        }
        Ok(())
    }

    /// Goes back to a person's last turn.
    pub(super) fn undo(&mut self) -> Result<(), Notice> {
        let by_a_person = |&ply: &usize| self.opponent().mark() != Some(self.game().turn_at(ply));
        let turn =
            (0..self.game().moves().len()).rfind(by_a_person).ok_or(Notice::NothingToUndo)?;
        self.cursor = self.game().moves()[turn];
        while self.game().moves().len() > turn {
            self.record.game.undo();
        }
        self.unsaved = true;
        Ok(())
    }

    /// Plays again a person's move, and the computer's reply if it had made one.
    pub(super) fn redo(&mut self) -> Result<(), Notice> {
        if let Step::Move(cell) = self.record.game.redo().ok_or(Notice::NothingToRedo)? {
            self.cursor = cell;
        }
        if self.is_computers_turn() {
            self.record.game.redo();
        }
        self.unsaved = true;
        Ok(())
    }

    /// The save that is due. A game from elsewhere becomes ours only once a move is made in it.
    pub(super) fn take_save(&mut self) -> Option<Request> {
        let due = std::mem::take(&mut self.unsaved) && (self.played || self.origin.is_some());
        due.then(|| Request::Save {
            session: self.id,
            origin: self.origin.clone(),
            record: self.record.clone(),
        })
    }
}
