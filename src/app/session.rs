//! One game on the screen, from Playing to GameOver and back.

use std::{rc::Rc, time::Duration};

use super::{
    Notice, Request,
    cursor::{first_cursor, moved_cursor},
};
use crate::{
    game::{
        Cell, Clocks, DrawBy, Duty, Game, IllegalMove, Mark, Outcome, Player, Seat, Seats, Step,
        Turn,
    },
    record::{self, BadMove, Document, Heading, Record, Study},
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
    /// What its file holds beside the moves, if it came from elsewhere.
    pub(super) notes: Option<Rc<Study>>,
    /// Whether a step has been taken back, or the analysis board opened. That is help only if play
    /// then goes on.
    has_looked_ahead: bool,
    /// The move of the computer or of a friend elsewhere, until anything else happens on the board.
    pub reply: Option<Turn>,
    /// Where Enter places.
    pub cursor: Cell,
    pub shows_values: bool,
}

impl Session {
    pub(super) fn new(id: u64, record: Record, origin: Option<Origin>) -> Self {
        let game = &record.game;
        let has_looked_ahead = game.undone().next().is_some();
        Self {
            id,
            origin,
            notes: None,
            played: false,
            unsaved: false,
            has_looked_ahead,
            reply: None,
            cursor: first_cursor(game),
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

    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// Whether both players are at this keyboard.
    pub fn is_between_friends(&self) -> bool {
        self.seats().opponent() == Seat::Person
    }

    pub fn is_remote(&self) -> bool {
        self.seats().opponent() == Seat::Remote
    }

    pub const fn has_computer(&self) -> bool {
        self.seats().opponent().is_computer()
    }

    pub fn is_computers_turn(&self) -> bool {
        self.seats().of(self.game().actor()).is_computer()
    }

    /// Whether someone at this keyboard is to act.
    pub fn is_persons_turn(&self) -> bool {
        self.seats().of(self.game().actor()) == Seat::Person
    }

    /// What the opening asks of someone at this keyboard.
    pub fn persons_duty(&self) -> Option<Duty> {
        if self.is_persons_turn() { self.game().duty() } else { None }
    }

    /// The game with whatever is known about it, for the analysis board.
    pub(super) fn study(&self) -> Study {
        match &self.notes {
            Some(notes) => Study::clone(notes),
            None => Study { heading: Heading::of(&self.record), ..Study::of(self.game()) },
        }
    }

    /// What to save under a name. A game from elsewhere keeps its notes.
    pub(super) fn document(&self) -> Document {
        let Some(notes) = &self.notes else { return Document::Game(self.record.clone()) };
        let mut study = Study::clone(notes);
        if let (true, Ok(end)) = (self.played, study.tree.add_line(self.game().moves())) {
            study.tree.promote(end.node());
            study.heading.set_outcome(self.game().outcome());
        }
        Document::Analysis(study)
    }

    /// Who played a side of a game from elsewhere, until it is played on.
    pub fn recorded_name(&self, mark: Mark) -> Option<&str> {
        self.notes.as_ref().filter(|_| !self.played)?.heading.get(Heading::PLAYERS[mark.index()])
    }

    pub(super) const fn note_look_ahead(&mut self) {
        self.has_looked_ahead = true;
    }

    /// Who would resign: the user, or between friends the side to move.
    pub fn resigner(&self) -> Mark {
        if self.is_between_friends() { self.game().actor() } else { self.seats().mark(Player::One) }
    }

    /// Whether the game was played here, and not just opened.
    pub(super) const fn was_played(&self) -> bool {
        self.played
    }

    /// Whether it was played here, in this run or an earlier one.
    pub const fn is_own(&self) -> bool {
        self.played || self.origin.is_some()
    }

    pub(super) fn move_cursor(&mut self, right: isize, up: isize) {
        self.cursor = moved_cursor(self.game().rules().size(), self.cursor, right, up);
    }

    /// The game as a new one with nothing to redo; none if it has no moves to redo.
    pub(super) fn branch(&self) -> Option<Record> {
        let has_moves_to_redo = self.game().undone().any(|step| matches!(step, Step::Move(_)));
        let practice = !self.is_between_friends();
        let (game, clocks) =
            (self.game().on_the_board(), self.record.clocks.filter(|clocks| !clocks.has_run_out()));
        has_moves_to_redo.then(|| Record { practice, clocks, ..Record::new(game, self.seats()) })
    }

    /// From now on, a win against the computer is practice.
    pub(super) fn take_help(&mut self) {
        if self.has_computer() && !self.record.practice {
            self.record.practice = true;
            self.unsaved = true;
        }
    }

    /// A person's move.
    pub(super) fn play(&mut self, cell: Cell) -> Result<(), Notice> {
        if self.is_computers_turn() {
            return Err(Notice::NotYourTurn);
        }
        if let Some(Duty::Choose { .. }) = self.game().duty() {
            return Err(Notice::ChooseFirst);
        }
        self.record.play(cell).map_err(|illegal| Notice::Refused(illegal.into()))?;
        self.cursor = cell;
        self.note_play();
        Ok(())
    }

    pub(super) fn answer_offer(&mut self, side: Option<Mark>) -> Result<(), Notice> {
        self.record.answer_offer(side);
        self.note_play();
        Ok(())
    }

    /// The computer's turn.
    pub(super) fn reply(&mut self, turn: &Turn) -> Result<(), Notice> {
        self.record.take_turn(turn).ok_or(Notice::NotYourTurn)?;
        self.note_play();
        self.reply = Some(turn.clone());
        Ok(())
    }

    /// Typed moves, for both sides.
    pub(super) fn play_list(&mut self, text: &str) -> Result<(), Notice> {
        if self.is_computers_turn() {
            return Err(Notice::NotYourTurn);
        }
        let before = self.game().moves().len();
        let start = self.game().clone();
        let refuse = |bad| Notice::about_list(bad, text, &start);
        let result = record::play_list(&mut self.record.game, text).map_err(refuse)?;
        let game = self.game();
        if game.stage() != start.stage() {
            return Err(Notice::ChooseFirst);
        }
        // What loses in a record is refused to a person.
        if let Some((cell, foul)) = game.foul() {
            let number = game.move_number(game.moves().len() - 1);
            return Err(refuse(BadMove {
                number,
                fault: IllegalMove::Forbidden(cell, foul).into(),
            }));
        }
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

    pub(super) fn agree_draw(&mut self) -> Result<(), Notice> {
        self.record.game.end(Outcome::Draw(DrawBy::Agreement));
        self.note_play();
        Ok(())
    }

    pub(super) fn lose_on_time(&mut self) -> Result<(), Notice> {
        self.record.lose_on_time();
        self.note_play();
        Ok(())
    }

    /// Returns what the player has left.
    pub(super) fn spend(&mut self, player: Player, time: Duration) -> Duration {
        let Some(clocks) = &mut self.record.clocks else { return Duration::MAX };
        clocks.spend(player, time);
        clocks.left(player)
    }

    pub(super) const fn set_clocks(&mut self, clocks: Option<Clocks>) {
        self.record.clocks = clocks;
    }

    /// Takes the game as the two machines now have it.
    pub(super) fn follow(&mut self, record: Record) -> Result<(), Notice> {
        let added = record.game.moves().strip_prefix(self.game().moves());
        let cell = added.and_then(<[_]>::last).copied();
        let was_persons_turn = self.is_persons_turn();
        self.record = Record { date: self.record.date, ..record };
        if self.played || self.game().board().stones() > 0 || self.game().is_over() {
            self.note_play();
        }
        match cell {
            Some(cell) if was_persons_turn => self.cursor = cell,
            cell => self.reply = cell.map(Turn::Move),
        }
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
        } else if !game.withdraw_extension() {
            let has_chosen = game.fixed_moves() > 0;
            let refusal = if has_chosen { Notice::ChoiceStands } else { Notice::NothingToUndo };
            let turn = game.last_turn(|mark| self.record.seats.of(mark) == Seat::Person);
            let turn = turn.ok_or(refusal)?;
            self.cursor = game.moves()[turn];
            self.record.take_back_to(turn);
        }
        self.has_looked_ahead = true;
        self.note_change();
        Ok(())
    }

    /// Takes a person's step again, and what followed it on the computer's turn.
    pub(super) fn redo(&mut self) -> Result<(), Notice> {
        if let Step::Move(cell) = self.record.redo().ok_or(Notice::NothingToRedo)? {
            self.cursor = cell;
        }
        if self.is_computers_turn() {
            self.record.redo();
        }
        self.note_change();
        Ok(())
    }

    fn note_play(&mut self) {
        if self.has_looked_ahead {
            self.take_help();
        }
        // Play has gone on after a loss on time.
        if !self.is_remote() && !self.game().is_over() {
            self.record.clocks.take_if(|clocks| clocks.has_run_out());
        }
        self.played = true;
        self.note_change();
    }

    fn note_change(&mut self) {
        self.reply = None;
        self.unsaved = true;
    }

    /// For a game that is being left: its clock has run on since the last move.
    pub(super) fn take_last_save(&mut self) -> Option<Request> {
        self.unsaved |= self.record.on_the_clock().is_some();
        self.take_save()
    }

    /// The save that is due. A game from elsewhere becomes ours only once it is played.
    pub(super) fn take_save(&mut self) -> Option<Request> {
        let due = std::mem::take(&mut self.unsaved) && self.is_own();
        due.then(|| Request::Save {
            session: self.id,
            origin: self.origin.clone(),
            document: Document::Game(self.record.clone()),
        })
    }
}
