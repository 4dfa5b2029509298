//! Past games: the list, and what storage says about them.

use strum::VariantArray;

use super::{
    Action, App, Effect, Notice, Overlay, Request, Score, Screen, Stored, Trouble, Winner,
};
use crate::{
    game::Level,
    record::Opponent,
    store::{Listing, SavedGame},
};

/// The list of past games.
#[derive(Debug, Default)]
pub struct Games {
    /// None while it is being read.
    pub listing: Option<Listing>,
    /// The user's results against each level.
    pub records: [Score; Level::VARIANTS.len()],
    /// The selected entry.
    pub selected: usize,
    /// Whether the user is being asked to confirm its deletion.
    pub deleting: bool,
}

impl Games {
    fn show(&mut self, listing: Listing) {
        self.records = Default::default();
        for header in listing.entries.iter().map(|entry| entry.header) {
            if let (Opponent::Computer(_, level), Some(winner)) =
                (header.opponent, Winner::of(header.status, header.opponent))
            {
                self.records[level as usize].add(winner);
            }
        }
        self.selected = self.selected.min(listing.entries.len().saturating_sub(1));
        // The question was about an entry of the old list.
        self.deleting = false;
        self.listing = Some(listing);
    }
}

impl App {
    pub(super) fn act_in_games(&mut self, action: Action) {
        let Some(Overlay::Games(games)) = &mut self.overlay else { return };
        let Some(Listing { entries, .. }) = &games.listing else { return };
        let Some(path) = entries.get(games.selected).map(|entry| entry.path.clone()) else {
            return;
        };
        let (deleting, last) = (std::mem::take(&mut games.deleting), entries.len() - 1);
        match action {
            Action::Confirm if deleting => self.effects.push(Effect::Store(Request::Delete(path))),
            _ if deleting => {}
            Action::Arrow(_, up) => {
                games.selected = games.selected.saturating_add_signed(-up).min(last)
            }
            Action::PickGame(index) if index != games.selected => games.selected = index.min(last),
            Action::Confirm | Action::PickGame(_) => {
                self.effects.push(Effect::Store(Request::Load(path)))
            }
            Action::Delete => games.deleting = true,
            _ => {}
        }
    }

    pub(super) fn take_stored(&mut self, news: Stored) {
        match (news, &mut self.screen, &mut self.overlay) {
            (Stored::Failed(trouble @ (Trouble::Opening | Trouble::Deleting), error), ..) => {
                self.notice = Some(Notice::Failed(trouble, error));
            }
            (Stored::Failed(trouble, error), ..) => self.warnings.add(trouble, error),
            (Stored::Unfinished(game), Screen::Menu(menu), _) => {
                menu.unfinished = game;
                if !menu.rows().contains(&menu.row) {
                    menu.row = super::Row::Games;
                }
            }
            (Stored::Loaded(None), Screen::Menu(_), _) => {
                self.notice = Some(Notice::NothingToContinue)
            }
            (Stored::Loaded(Some(SavedGame { record, origin })), Screen::Menu(_), overlay) => {
                *overlay = None;
                let absent = matches!(record.opponent, Opponent::Rival(_)) && self.rival.is_none();
                self.notice = (absent && !record.game.is_over()).then_some(Notice::RivalAbsent);
                self.begin(record, Some(origin));
            }
            (Stored::Listed(listing), _, Some(Overlay::Games(games))) => games.show(listing),
            (Stored::Deleted(path), _, overlay) => {
                if let Some(Overlay::Games(games)) = overlay
                    && let Some(mut listing) = games.listing.take()
                {
                    listing.entries.retain(|entry| entry.path != path);
                    games.show(listing);
                }
                self.effects.push(Effect::Store(Request::FindUnfinished));
            }
            // The user has moved on.
            _ => {}
        }
    }
}
