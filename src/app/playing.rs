//! The Playing state.

use super::{Action, Answer, App, Notice, Overlay, Question, Screen, Session};
use crate::{
    engine::{Tip, Values},
    game::{Cell, Rules},
    protocol::RivalError,
};

/// Where a tip for this position stands.
#[derive(Debug, Default)]
pub enum TipState {
    /// None was asked for.
    #[default]
    Unasked,
    /// The engine is on it.
    Pending,
    /// It has come.
    Given(Tip),
}

/// A game that has not ended.
#[derive(Debug)]
pub struct Playing {
    /// The game.
    pub session: Session,
    /// The tip for this position.
    pub tip: TipState,
    /// The values of this position, as far as they have come.
    pub values: Option<Values>,
    values_done: bool,
    /// Why the other engine has not moved.
    pub fault: Option<RivalError>,
}

impl Playing {
    pub(super) const fn new(session: Session) -> Self {
        Self { session, tip: TipState::Unasked, values: None, values_done: false, fault: None }
    }

    /// What the engine should be working on.
    pub(super) fn question(&self) -> Option<Question> {
        if self.session.is_computers_turn() {
            self.fault.is_none().then_some(Question::Move(self.session.opponent()))
        } else if matches!(self.tip, TipState::Pending) {
            Some(Question::Tip)
        } else {
            (self.session.shows_values && !self.values_done).then_some(Question::Values)
        }
    }
}

impl App {
    pub(super) fn act_in_play(&mut self, action: Action) {
        let Screen::Playing(playing) = &mut self.screen else { return };
        let (cursor, size) = (playing.session.cursor, playing.session.game().rules().size());
        match action {
            Action::Arrow(right, up) => {
                playing.session.cursor = size.step(cursor, (right, up)).unwrap_or(cursor)
            }
            Action::Confirm if playing.fault.is_some() => playing.fault = None,
            Action::Confirm => self.place(cursor),
            Action::Place(cell) => self.place(cell),
            Action::Digit(digit @ 1..) if size == Rules::CLASSIC.size() => {
                size.cells()
                    .nth(usize::from(digit) - 1)
                    .into_iter()
                    .for_each(|cell| self.place(cell));
            }
            Action::Prompt => self.overlay = Some(Overlay::Prompt(String::new())),
            Action::Undo => self.change_game(Session::undo),
            Action::Redo => self.change_game(Session::redo),
            Action::Tip if playing.session.is_computers_turn() => {
                self.notice = Some(Notice::NotYourTurn)
            }
            Action::Tip => playing.tip = TipState::Pending,
            Action::Values => playing.session.shows_values ^= true,
            Action::NewGame => self.play_again(),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
    }

    /// The user's move.
    pub(super) fn place(&mut self, cell: Cell) {
        self.change_game(|session| {
            if session.is_computers_turn() {
                return Err(Notice::NotYourTurn);
            }
            session.play(cell)?;
            session.cursor = cell;
            Ok(())
        });
        if self.notice.is_none() {
            self.warnings.age();
        }
    }

    /// Changes the game, or shows why not. Whatever the coach said of the old position goes.
    pub(super) fn change_game(&mut self, change: impl FnOnce(&mut Session) -> Result<(), Notice>) {
        let Some(mut session) = self.session().cloned() else { return };
        self.notice = change(&mut session).err();
        if self.notice.is_none() {
            self.show(session);
        }
    }

    pub(super) fn hear_in_play(&mut self, answer: Answer) {
        let Screen::Playing(playing) = &mut self.screen else { return };
        match answer {
            Answer::Move(Ok(cell)) => {
                let standing = self.notice.take().filter(|notice| *notice != Notice::NotYourTurn);
                self.change_game(|session| session.play(cell));
                self.notice = standing;
            }
            Answer::Move(Err(fault)) => playing.fault = Some(fault),
            Answer::Tip(tip) => {
                playing.session.cursor = tip.cell;
                playing.tip = TipState::Given(tip);
            }
            Answer::Values(values) => playing.values = Some(values),
            Answer::ValuesDone => playing.values_done = true,
            Answer::Review(_) => {}
        }
    }
}
