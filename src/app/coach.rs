//! What the coach has been asked about the position on the screen, and what it has said.

use super::{Answer, Question};
use crate::engine::{Examination, Tip, Values};

#[derive(Debug, Default)]
pub enum TipState {
    #[default]
    Unasked,
    Pending,
    Given(Tip),
}

/// It is made afresh for each position.
#[derive(Debug, Default)]
pub struct Coach {
    pub tip: TipState,
    /// As far as they have come.
    pub values: Option<Values>,
    values_done: bool,
    /// The analysis board's, as deep as they have come.
    pub lines: Option<Examination>,
    pub lines_done: bool,
}

impl Coach {
    pub const fn given_tip(&self) -> Option<&Tip> {
        if let TipState::Given(tip) = &self.tip { Some(tip) } else { None }
    }

    pub(super) fn question(&self, shows_values: bool) -> Option<Question> {
        match self.tip {
            TipState::Pending => Some(Question::Tip),
            _ => (shows_values && !self.values_done).then_some(Question::Values),
        }
    }

    pub(super) fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Tip(tip) => self.tip = TipState::Given(tip),
            Answer::Values(values) => self.values = Some(values),
            Answer::ValuesDone => self.values_done = true,
            // The engine starts again after an interruption, and what it had found stays meanwhile.
            Answer::Lines(lines) if self.lines.as_ref().is_none_or(|old| lines.outdoes(old)) => {
                self.lines = Some(lines);
            }
            Answer::LinesDone => self.lines_done = true,
            _ => {}
        }
    }
}
