//! The game that was opened from a file. It is in no list, so it is kept for as long as the program
//! runs, and leaving it costs nothing.

use std::{path::PathBuf, rc::Rc};

use super::{App, GameOver, Notice, Screen};
use crate::{
    engine::Review,
    game::{Seat, Seats},
    record::{Entry, Reading, Record, Study},
};

#[derive(Debug)]
pub struct Opened {
    record: Record,
    notes: Rc<Study>,
    /// Where its review stood, and the review if it was complete.
    left_at: Option<(usize, Review)>,
}

impl App {
    /// Shows a file's game, or the choice among its games.
    pub fn open_file(&mut self, path: PathBuf, mut games: Vec<Entry>, opponent: Seat) {
        self.sources.push(path);
        if games.len() > 1 {
            self.choose_among(games, opponent);
        } else if let Some(Ok(reading)) = games.pop() {
            self.effects.clear();
            self.open(reading, opponent);
        }
    }

    /// Against the computer the user takes the side to move, and plays on even if the record ends
    /// in a resignation.
    pub(super) fn open(&mut self, reading: Reading, opponent: Seat) {
        let notice = Notice::about_notes(&reading);
        let Reading { record: Record { game, .. }, study, .. } = reading;
        let record = match opponent {
            Seat::Person => Record::new(game, Seats::FRIENDS),
            _ => Record::practice(game.on_the_board(), opponent),
        };
        self.opened = Some(Opened { record, notes: Rc::new(study), left_at: None });
        self.go_back();
        self.notice = notice;
    }

    /// Whether there is an opened game, other than the one on the screen.
    pub fn can_go_back(&self) -> bool {
        self.opened.is_some() && !self.shows_opened()
    }

    fn shows_opened(&self) -> bool {
        self.opened
            .as_ref()
            .zip(self.session())
            .is_some_and(|(opened, session)| *session.game() == opened.record.game)
    }

    pub(super) fn go_back(&mut self) {
        let Some(Opened { record, notes, left_at }) = &self.opened else { return };
        let left_at = left_at.clone();
        self.begin_with_notes(record.clone(), notes.clone());
        if let (Screen::GameOver(over), Some((ply, review))) = (&mut self.screen, left_at) {
            over.review = Some(review);
            over.show(ply);
        }
    }

    /// Puts another screen in place. Whoever leaves the review of an opened game is told the way back.
    pub(super) fn switch_to(&mut self, screen: Screen) {
        self.puzzles.leave();
        let showed_opened = self.shows_opened();
        let old = std::mem::replace(&mut self.screen, screen);
        if let (Screen::GameOver(GameOver { shown, review, .. }), Some(opened), true) =
            (old, &mut self.opened, showed_opened)
        {
            opened.left_at = review
                .map(|review| (shown, if review.is_complete { review } else { Review::default() }));
            self.notice = self.can_go_back().then_some(Notice::OpenedIsKept);
        }
    }
}
