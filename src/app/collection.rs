//! The games of a file that holds several, and the choice among them.

use super::{Action, App, Notice, Overlay, cursor::moved_selection};
use crate::{game::Seat, record::Entry};

#[derive(Debug)]
pub struct Collection {
    pub games: Vec<Entry>,
    pub selected: usize,
    /// Whom the user plays on against.
    opponent: Seat,
}

impl App {
    pub(super) fn choose_among(&mut self, games: Vec<Entry>, opponent: Seat) {
        self.collection = Some(Collection { games, selected: 0, opponent });
        self.overlay = Some(Overlay::Collection);
    }

    pub(super) fn act_in_collection(&mut self, action: Action) {
        let Some(Collection { games, selected, opponent }) = &mut self.collection else { return };
        let moved = |down| moved_selection(*selected, down, games.len());
        match action {
            Action::Arrow(_, up) => *selected = moved(-up),
            Action::Wheel(down) => *selected = moved(down),
            Action::PickGame(index) if index != *selected => *selected = index.min(games.len() - 1),
            Action::Confirm | Action::PickGame(_) => match (games[*selected].clone(), *opponent) {
                (Ok(reading), opponent) => {
                    self.overlay = None;
                    self.open(reading, opponent);
                }
                (Err(error), _) => self.notice = Some(Notice::BadRecord(error)),
            },
            _ => {}
        }
    }
}
