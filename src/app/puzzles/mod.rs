//! Puzzles: a side room that opens from the menu.

mod attempt;

pub use attempt::{Attempt, Hint, Phase};
use chrono::NaiveDate;

use super::{
    Action, Answer, App, Effect, Field, LineKind, Overlay, Request, Why,
    cursor::{keypad, moved_cursor},
};
use crate::{
    engine::{Goal, Judgement},
    game::Cell,
    puzzle::{Happening, Key, Progress, collection},
    record::Study,
};

/// Which puzzle to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Next,
    Daily,
    Id(usize),
}

#[derive(Debug, Default)]
pub struct Puzzles {
    /// While there is one, the room is on show.
    pub attempt: Option<Attempt>,
    pub progress: Progress,
    pub today: NaiveDate,
    /// The rating as the attempt began.
    pub earlier_rating: u16,
    /// It is chosen once storage has said what day it is, and what other windows have done.
    wanted: Option<Wanted>,
    /// Those shown since the room was entered.
    passed: Vec<Key>,
    /// Requests that storage has yet to answer.
    unanswered: usize,
    /// Once storage has failed, its file lacks something that only this run knows.
    is_ahead_of_storage: bool,
}

impl Puzzles {
    pub fn is_daily(&self, attempt: &Attempt) -> bool {
        attempt.key == Key::Id(collection::daily(self.today))
    }

    /// Whether the next key is meant for something that has yet to come.
    pub(super) fn is_pending(&self) -> bool {
        self.wanted.is_some() || self.attempt.as_ref().and_then(Attempt::question).is_some()
    }

    pub(super) fn leave(&mut self) {
        (self.attempt, self.wanted) = (None, None);
        self.passed.clear();
    }

    fn show(&mut self, wanted: Wanted) {
        let key = match wanted {
            Wanted::Next => self.progress.next(self.today, &self.passed),
            Wanted::Daily => Key::Id(collection::daily(self.today)),
            Wanted::Id(id) => Key::Id(id),
        };
        self.passed.push(key);
        self.earlier_rating = self.progress.rating();
        self.attempt = self.progress.puzzle(key).map(|puzzle| Attempt::new(key, puzzle));
    }
}

impl App {
    pub fn ask_for_puzzle(&mut self, wanted: Wanted) {
        self.puzzles.wanted = Some(wanted);
        self.update_progress(None);
    }

    pub(super) fn update_progress(&mut self, happening: Option<Happening>) {
        if let Some(happening) = happening.clone() {
            self.puzzles.progress.add(happening);
        }
        self.puzzles.unanswered += 1;
        self.effects.push(Effect::Store(Request::Progress(happening)));
    }

    pub(super) fn take_progress(&mut self, stored: Option<Progress>, today: NaiveDate) {
        let puzzles = &mut self.puzzles;
        puzzles.unanswered -= 1;
        puzzles.is_ahead_of_storage |= stored.is_none();
        if puzzles.unanswered > 0 {
            return;
        }
        if let Some(stored) = stored.filter(|_| !puzzles.is_ahead_of_storage) {
            puzzles.progress = stored;
        }
        if let Some(wanted) = puzzles.wanted.take() {
            puzzles.today = today;
            puzzles.show(wanted);
            self.overlay = None;
        }
    }

    pub(super) fn act_in_puzzle(&mut self, action: Action) {
        let Some(attempt) = &mut self.puzzles.attempt else { return };
        let (cursor, size) = (attempt.cursor, attempt.game.rules().size());
        match action {
            Action::Menu => self.go_to_menu(),
            Action::NewGame => self.ask_for_puzzle(Wanted::Next),
            Action::Daily => self.ask_for_puzzle(Wanted::Daily),
            Action::SkipCourse if attempt.key.lesson().is_some() => {
                self.update_progress(Some(Happening::SkippedCourse));
                self.ask_for_puzzle(Wanted::Next);
            }
            _ if matches!(attempt.phase, Phase::Solved | Phase::Judging(_)) => {}
            Action::Arrow(right, up) => {
                attempt.try_again();
                attempt.cursor = moved_cursor(size, cursor, right, up);
            }
            Action::Confirm | Action::Undo if attempt.phase != Phase::Open => attempt.try_again(),
            Action::Confirm => self.try_move(cursor),
            Action::Place(cell) => self.try_move(cell),
            Action::Digit(digit) if let Some(cell) = keypad(size, digit) => self.try_move(cell),
            Action::Prompt => self.overlay = Some(Overlay::Field(Field::Moves, String::new())),
            Action::Why => self.ask_why(),
            Action::Tip => {
                attempt.next_hint();
                self.give_hint();
            }
            _ => {}
        }
    }

    pub(super) fn try_move(&mut self, cell: Cell) {
        self.notice = self.puzzles.attempt.as_mut().and_then(|attempt| attempt.place(cell).err());
    }

    fn give_hint(&mut self) {
        let Some(attempt) = &mut self.puzzles.attempt else { return };
        if let Some(explanation) = &attempt.explanation {
            attempt.cursor = explanation.cell;
            if attempt.hint == Hint::Line {
                self.ask_why();
            }
        }
        self.note_try(None);
    }

    pub(super) fn hear_in_puzzle(&mut self, answer: Answer) {
        let Some(attempt) = &mut self.puzzles.attempt else { return };
        match answer {
            Answer::Explanation(explanation) => {
                attempt.explanation = Some(explanation);
                self.give_hint();
            }
            Answer::Judgement(judgement) => {
                attempt.take_judgement(judgement);
                match &attempt.phase {
                    _ if !self.settings.animate => {}
                    Phase::Open => self.pace.start_landing(),
                    Phase::Missed(..) => self.pace.start_playing_out(attempt.trial().len()),
                    Phase::Solved | Phase::Judging(_) => {}
                }
                self.note_try(None);
                self.note_daily();
            }
            _ => {}
        }
    }

    /// Only the first thing that settles an attempt counts.
    fn note_try(&mut self, is_clean: Option<bool>) {
        let Some(attempt) = &mut self.puzzles.attempt else { return };
        if let (None, Some(is_clean)) = (attempt.is_clean, is_clean.or(attempt.cleanness())) {
            attempt.is_clean = Some(is_clean);
            let (key, difficulty) = (attempt.key, attempt.puzzle.difficulty);
            let day = self.puzzles.today;
            self.update_progress(Some(Happening::Tried { key, difficulty, is_clean, day }));
        }
    }

    fn note_daily(&mut self) {
        let Puzzles { attempt: Some(attempt), progress, today, .. } = &self.puzzles else { return };
        let is_solved = attempt.phase == Phase::Solved && self.puzzles.is_daily(attempt);
        if is_solved && !progress.has_solved_daily(*today) {
            self.update_progress(Some(Happening::Daily(*today)));
        }
    }

    /// The analysis board shows the answer, so going there gives up an open puzzle.
    pub(super) fn analyse_puzzle(&mut self) {
        self.note_try(Some(false));
        if let Some(Attempt { game, puzzle, .. }) = &self.puzzles.attempt {
            let (study, start) = (Study::of(game), puzzle.game.moves().len());
            self.analyse(study, None).show_ply(start);
        }
    }
}

impl Attempt {
    /// The line that the player may step through: a refutation, or the last hint.
    pub(super) fn why(&self) -> Option<Why> {
        let (kind, start, line) = match (&self.phase, &self.explanation, self.goal) {
            (Phase::Missed(_, Judgement::Refuted(line)), ..) => {
                (LineKind::Punishment, &self.game, line)
            }
            (Phase::Open, Some(shown), goal) if self.hint == Hint::Line => {
                let kind = if let Goal::Win(_) = goal { LineKind::Best } else { LineKind::Threat };
                (kind, &shown.start, &shown.line)
            }
            _ => return None,
        };
        Some(Why::new(start.clone(), vec![(kind, line.clone())]))
    }
}
