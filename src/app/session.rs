//! One game on the screen, from Playing to GameOver and back.

use super::{Notice, Request};
use crate::{
    game::{Cell, Game, Mark, Player, Seat, Seats, Step},
    record::{self, Record},
    store::Origin,
};

/// A game, its players, and whether its file is up to date.
#[derive(Clone, Debug)]
pub struct Session {
    id: u64,
    record: Record,
    origin: Option<Origin>,
    /// Whether a move has been made in it, or it was resigned, since it came on the screen.
    played: bool,
    unsaved: bool,
    /// Whether a step has been taken back. That is help only if play then goes on.
    has_undone: bool,
    /// The computer's move, until anything else happens on the board.
    pub reply: Option<Cell>,
    /// Where Enter places.
    pub cursor: Cell,
    pub shows_values: bool,
}

impl Session {
    pub(super) fn new(id: u64, record: Record, origin: Option<Origin>) -> Self {
        let game = &record.game;
        let has_undone = game.undone().next().is_some();
        Self {
            id,
            origin,
            played: false,
            unsaved: false,
            has_undone,
            reply: None,
            cursor: game.moves().last().copied().unwrap_or(game.rules().size().centre()),
            shows_values: false,
            record,
        }
    }

    /// Which game of this run it is.
    pub const fn id(&self) -> u64 {
        self.id
    }

    pub const fn game(&self) -> &Game {
        &self.record.game
    }

    pub const fn seats(&self) -> Seats {
        self.record.seats
    }

    pub const fn is_practice(&self) -> bool {
        self.record.practice
    }

    pub fn is_between_friends(&self) -> bool {
        self.seats().opponent() == Seat::Person
    }

    pub fn is_computers_turn(&self) -> bool {
        self.seats().of(self.game().to_move()) != Seat::Person
    }

    /// Who would resign: the user, or between friends the side to move.
    pub fn resigner(&self) -> Mark {
        if self.is_between_friends() {
            self.game().to_move()
        } else {
            self.seats().mark(Player::One)
        }
    }

    /// Whether the game was played here, and not just opened.
    pub(super) const fn was_played(&self) -> bool {
        self.played
    }

    pub(super) fn move_cursor(&mut self, right: isize, up: isize) {
        self.cursor =
            self.game().rules().size().step(self.cursor, (right, up)).unwrap_or(self.cursor);
    }

    /// The game as a new one with nothing to redo; none if it has no moves to redo.
    pub(super) fn branch(&self) -> Option<Record> {
        let has_moves_to_redo = self.game().undone().any(|step| matches!(step, Step::Move(_)));
        let practice = !self.is_between_friends();
        has_moves_to_redo
            .then(|| Record { practice, ..Record::new(self.game().on_the_board(), self.seats()) })
    }

    /// From now on, a win against the computer is practice.
    pub(super) fn take_help(&mut self) {
        if !self.is_between_friends() && !self.record.practice {
            self.record.practice = true;
            self.unsaved = true;
        }
    }

    /// A person's move.
    pub(super) fn play(&mut self, cell: Cell) -> Result<(), Notice> {
        if self.is_computers_turn() {
            return Err(Notice::NotYourTurn);
        }
        self.place(cell)?;
        self.cursor = cell;
        Ok(())
    }

    /// The computer's move.
    pub(super) fn reply(&mut self, cell: Cell) -> Result<(), Notice> {
        self.place(cell)?;
        self.reply = Some(cell);
        Ok(())
    }

    fn place(&mut self, cell: Cell) -> Result<(), Notice> {
        self.record.game.play(cell).map_err(|illegal| Notice::Refused(illegal.into()))?;
        self.note_play();
        Ok(())
    }

    /// Typed moves, for both sides.
    pub(super) fn play_list(&mut self, text: &str) -> Result<(), Notice> {
        if self.is_computers_turn() {
            return Err(Notice::NotYourTurn);
        }
        let before = self.game().moves().len();
        let is_one_word = !text.contains([' ', ',']);
        let first = self.game().move_number(before);
        let result = record::play_list(&mut self.record.game, text).map_err(|bad| {
            if is_one_word && bad.number == first {
                Notice::Refused(bad.fault)
            } else {
                Notice::BadList(bad)
            }
        })?;
        if let [ref earlier @ .., last] = self.game().moves()[before..] {
            if !earlier.is_empty() {
                self.take_help();
            }
            if let (Some(outcome), true) = (result, self.is_between_friends()) {
                self.record.game.end(outcome);
            }
            self.cursor = last;
            self.note_play();
        }
        Ok(())
    }

    pub(super) fn resign(&mut self) -> Result<(), Notice> {
        self.record.game.resign(self.resigner());
        self.note_play();
        Ok(())
    }

    pub(super) fn change_sides(&mut self) -> Result<(), Notice> {
        self.record.seats.change_sides();
        self.take_help();
        self.note_change();
        Ok(())
    }

    /// Takes back an ending off the board, or else goes back to a person's last turn.
    pub(super) fn undo(&mut self) -> Result<(), Notice> {
        let game = &mut self.record.game;
        if game.outcome().is_some_and(|outcome| !outcome.is_on_the_board()) {
            game.undo();
        } else {
            let by_a_person =
                |&ply: &usize| self.record.seats.of(game.turn_at(ply)) == Seat::Person;
            let turn = (0..game.moves().len()).rfind(by_a_person).ok_or(Notice::NothingToUndo)?;
            self.cursor = game.moves()[turn];
            while game.moves().len() > turn {
                game.undo();
            }
        }
        self.has_undone = true;
        self.note_change();
        Ok(())
    }

    /// Takes a person's step again, and what followed it on the computer's turn.
    pub(super) fn redo(&mut self) -> Result<(), Notice> {
        if let Step::Move(cell) = self.record.game.redo().ok_or(Notice::NothingToRedo)? {
            self.cursor = cell;
        }
        if self.is_computers_turn() {
            self.record.game.redo();
        }
        self.note_change();
        Ok(())
    }

    fn note_play(&mut self) {
        if self.has_undone {
            self.take_help();
        }
        self.played = true;
        self.note_change();
    }

    const fn note_change(&mut self) {
        self.reply = None;
        self.unsaved = true;
    }

    /// The save that is due. A game from elsewhere becomes ours only once it is played.
    pub(super) fn take_save(&mut self) -> Option<Request> {
        let due = std::mem::take(&mut self.unsaved) && (self.played || self.origin.is_some());
        due.then(|| Request::Save {
            session: self.id,
            origin: self.origin.clone(),
            record: self.record.clone(),
        })
    }
}
