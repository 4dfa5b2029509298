//! The GameOver state, with its review.

use super::{Action, App, Question, Screen, Session};
use crate::{
    engine::{Mistake, Review},
    record::Record,
};

/// A game that has ended.
#[derive(Debug)]
pub struct GameOver {
    /// The game.
    pub session: Session,
    /// How many of its moves are on the board.
    pub shown: usize,
    /// None until the user starts to look back.
    pub review: Option<Review>,
    /// Whether the board was reached by a jump, to stand before a mistake.
    jumped: bool,
    /// A jump back that waits for the review to find a mistake.
    jump_pending: bool,
}

impl GameOver {
    pub(super) fn new(session: Session) -> Self {
        let shown = session.game().moves().len();
        Self { session, shown, review: None, jumped: false, jump_pending: false }
    }

    /// The mistake to speak of: the move just shown, or the one about to be made.
    pub fn mistake(&self) -> Option<&Mistake> {
        let review = self.review.as_ref()?;
        let last = if self.jumped { None } else { self.shown.checked_sub(1) };
        last.and_then(|ply| review.mistake(ply)).or_else(|| review.mistake(self.shown))
    }

    /// The move that the review is on: the mistake that was jumped to, or else the last one shown.
    pub const fn current_move(&self) -> usize {
        self.shown + self.jumped as usize
    }

    pub(super) fn question(&self) -> Option<Question> {
        self.review.as_ref().filter(|review| !review.is_complete()).map(|_| Question::Review)
    }

    pub(super) fn take_review(&mut self, review: Review) {
        self.review = Some(review);
        if self.jump_pending {
            self.jump(true);
        }
    }

    fn show(&mut self, moves: usize) {
        self.review.get_or_insert_default();
        self.shown = moves.min(self.session.game().moves().len());
        (self.jumped, self.jump_pending) = (false, false);
    }

    fn jump(&mut self, back: bool) {
        let mistakes = &self.review.get_or_insert_default().mistakes;
        let mut before = mistakes.iter().map(|mistake| mistake.ply);
        let target = if back {
            before.rfind(|&moves| moves < self.shown)
        } else {
            before.find(|&moves| moves > self.shown)
        };
        self.jump_pending = back && target.is_none();
        if let Some(moves) = target {
            (self.shown, self.jumped) = (moves, true);
        }
    }
}

impl App {
    pub(super) fn act_after_game(&mut self, action: Action) {
        let Screen::GameOver(over) = &mut self.screen else { return };
        match action {
            Action::Arrow(0, up) => over.jump(up > 0),
            Action::Arrow(right, _) => over.show(over.shown.saturating_add_signed(right)),
            Action::ShowMove(moves) => over.show(moves),
            Action::PlayOn => {
                // Nothing follows the last move, so from there play goes on just before it.
                let game = over.session.game();
                let game = game.truncated(over.shown.min(game.moves().len() - 1));
                let opponent = over.session.opponent();
                self.begin(Record { game, opponent }, None);
            }
            Action::Undo => self.change_game(Session::undo),
            Action::NewGame => self.play_again(),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
    }
}
