//! The GameOver state, with its review.

use super::{Action, Answer, App, Notice, Question, Screen, Session, Winner};
use crate::{
    engine::{Mistake, Review},
    game::{Level, Player, Seat},
    record::Record,
    settings::Setting,
};

/// A game that has ended.
#[derive(Debug)]
pub struct GameOver {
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

    /// The level to offer, once the user has beaten the one below.
    pub fn next_level(&self) -> Option<Level> {
        let seats = self.session.seats();
        match (seats.opponent(), Winner::of(self.session.game().outcome()?, seats)) {
            (Seat::Computer(level), Winner::Player(Player::One)) => level.next(),
            _ => None,
        }
    }

    /// The mistake to speak of: the move just shown, or the one about to be made.
    pub fn mistake(&self) -> Option<&Mistake> {
        let review = self.review.as_ref()?;
        let last = if self.jumped { None } else { self.shown.checked_sub(1) };
        last.and_then(|ply| review.mistake(ply)).or_else(|| review.mistake(self.shown))
    }

    /// The ply that the review is on: the mistake that was jumped to, or else the last one shown.
    pub const fn current_ply(&self) -> Option<usize> {
        if self.jumped { Some(self.shown) } else { self.shown.checked_sub(1) }
    }

    pub(super) fn question(&self) -> Option<Question> {
        self.review.as_ref().is_some_and(|review| !review.is_complete()).then_some(Question::Review)
    }

    pub(super) fn hear(&mut self, answer: Answer) {
        let Answer::Review(review) = answer else { return };
        self.review = Some(review);
        if self.jump_pending {
            self.jump(true);
        }
    }

    fn show(&mut self, ply: usize) {
        self.review.get_or_insert_default();
        self.shown = ply.min(self.session.game().moves().len());
        self.jumped = false;
        self.jump_pending = false;
    }

    fn jump(&mut self, back: bool) {
        let mistakes = &self.review.get_or_insert_default().mistakes;
        let mut plies = mistakes.iter().map(|mistake| mistake.ply);
        let target = if back {
            plies.rfind(|&ply| ply < self.shown)
        } else {
            plies.find(|&ply| ply > self.shown)
        };
        self.jump_pending = back && target.is_none();
        if let Some(ply) = target {
            self.shown = ply;
            self.jumped = true;
        }
    }
}

impl App {
    pub(super) fn act_after_game(&mut self, action: Action) {
        let Screen::GameOver(over) = &mut self.screen else { return };
        match action {
            Action::Arrow(0, up) => over.jump(up > 0),
            Action::Arrow(step, _) | Action::Wheel(step) => {
                over.show(over.shown.saturating_add_signed(step));
            }
            Action::ShowPly(ply) => over.show(ply),
            Action::PlayOn => {
                // Nothing follows a winning move, so from there play goes on just before it.
                let mut game = over.session.game().truncated(over.shown);
                if game.is_over() && game.undo().is_none() {
                    self.notice = Some(Notice::NothingToUndo);
                    return;
                }
                let record = Record::new(game.on_the_board(), over.session.seats());
                self.begin(Record { practice: true, ..record }, None);
            }
            Action::NextLevel => {
                if let Some(level) = over.next_level() {
                    self.remember(Setting::Level(level));
                    self.new_game(self.rules(), Seat::Computer(level));
                }
            }
            Action::Undo => self.change_game(Session::undo),
            Action::NewGame => self.play_again(),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
    }
}
