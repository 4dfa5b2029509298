//! Past games: the list, the user's record, and what storage says about them.

use std::collections::HashMap;

use super::{
    Action, App, Effect, FriendChoice, Notice, Overlay, Request, Row, Screen, Stored, Trouble,
    Winner, cursor::moved_selection,
};
use crate::{
    game::{Level, Player, Rules, Seat},
    record::Summary,
    store::{Entry, SavedGame},
};

#[derive(Debug, Default)]
pub struct Games {
    /// Newest first; none while they are being read.
    pub entries: Option<Vec<Entry>>,
    /// Smallest board first, then weakest level.
    pub records: Vec<LevelRecord>,
    pub selected: usize,
    /// Whether the user is being asked to confirm the selected game's deletion.
    pub deleting: bool,
}

/// The user's results on one board against one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelRecord {
    pub rules: Rules,
    pub level: Level,
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// Games won with help, which are not among those won.
    pub practice: usize,
}

fn records(entries: &[Entry]) -> Vec<LevelRecord> {
    let mut records = HashMap::new();
    for &Entry { summary: Summary { rules, outcome, seats, practice, .. }, .. } in entries {
        let (Seat::Computer(level), Some(outcome)) = (seats.opponent(), outcome) else { continue };
        let blank = LevelRecord { rules, level, won: 0, drawn: 0, lost: 0, practice: 0 };
        let record = records.entry((rules, level)).or_insert(blank);
        match Winner::of(outcome, seats) {
            Winner::Player(Player::One) if practice => record.practice += 1,
            Winner::Player(Player::One) => record.won += 1,
            Winner::Player(Player::Two) => record.lost += 1,
            Winner::Nobody => record.drawn += 1,
        }
    }
    let mut records: Vec<_> = records.into_values().collect();
    records.sort_by_key(|&LevelRecord { rules, level, .. }| {
        (
            rules.size().area(),
            rules.size().width(),
            rules.win(),
            rules.rule(),
            rules.opening(),
            level,
        )
    });
    records
}

impl Games {
    fn show(&mut self, entries: Vec<Entry>) {
        self.records = records(&entries);
        self.selected = self.selected.min(entries.len().saturating_sub(1));
        // The question was about an entry of the old list.
        self.deleting = false;
        self.entries = Some(entries);
    }
}

impl App {
    pub(super) fn act_in_games(&mut self, action: Action) {
        let Some(Overlay::Games(games)) = &mut self.overlay else { return };
        let Some(entries) = &games.entries else { return };
        let Some(Entry { path, .. }) = entries.get(games.selected) else { return };
        let (deleting, last) = (std::mem::take(&mut games.deleting), entries.len() - 1);
        let moved = |down| moved_selection(games.selected, down, entries.len());
        match action {
            Action::Confirm if deleting => {
                self.effects.push(Effect::Store(Request::Delete(path.clone())));
            }
            _ if deleting => {}
            Action::Arrow(_, up) => games.selected = moved(-up),
            Action::Wheel(down) => games.selected = moved(down),
            Action::PickGame(index) if index != games.selected => games.selected = index.min(last),
            Action::Confirm | Action::PickGame(_) => {
                self.effects.push(Effect::Store(Request::Load(path.clone())));
            }
            Action::Delete => games.deleting = true,
            _ => {}
        }
    }

    pub(super) fn take_stored(&mut self, news: Stored) {
        match (news, &mut self.screen, &mut self.overlay) {
            (Stored::Saved(session, path), ..) => self.score.saved(session, path),
            (
                Stored::Failed(
                    trouble @ (Trouble::Opening | Trouble::Deleting | Trouble::Exporting),
                    error,
                ),
                ..,
            ) => {
                self.notice = Some(Notice::Failed(trouble, error));
            }
            (Stored::Failed(trouble, error), ..) => self.warnings.add(trouble, error),
            (Stored::Progress(progress, today), ..) => self.take_progress(progress, today),
            (Stored::Unsent(cell), ..) => self.offer_unsent(cell),
            (Stored::Exported(path), ..) => self.notice = Some(Notice::Exported(path)),
            (Stored::InTheWay(name), _, overlay) => *overlay = Some(Overlay::Replacing(name)),
            (Stored::Unfinished(game), Screen::Menu(menu), _) => menu.offer(game),
            (Stored::Loaded(None), Screen::Menu(menu), _) if menu.shows(Row::Opened) => {
                self.go_back()
            }
            (Stored::Loaded(None), Screen::Menu(_), _) => {
                self.notice = Some(Notice::NothingToContinue);
            }
            (Stored::Loaded(Some(saved)), Screen::Menu(_), _) => self.resume(*saved),
            (Stored::Listed(entries), _, Some(Overlay::Games(games))) => games.show(entries),
            (Stored::Deleted(path), _, overlay) => {
                if let Some(Overlay::Games(games)) = overlay
                    && let Some(mut entries) = games.entries.take()
                {
                    entries.retain(|entry| entry.path != path);
                    games.show(entries);
                }
                self.effects.push(Effect::Store(Request::FindUnfinished));
            }
            // The user has moved on.
            _ => {}
        }
    }

    fn resume(&mut self, SavedGame { reading, path, origin }: SavedGame) {
        self.overlay = None;
        if origin.is_none() {
            self.sources.push(path.clone());
        }
        if reading.is_analysis {
            self.notice = Notice::about_cut_lines(&reading);
            self.analyse(reading.study, origin);
            return;
        }
        let record = &reading.record;
        let rival_is_absent = record.seats.opponent() == Seat::Engine && self.rival.is_none();
        self.notice = if rival_is_absent && !record.game.is_over() {
            Some(Notice::RivalAbsent)
        } else {
            Notice::about_notes(&reading)
        };
        match origin {
            Some(_) => self.begin(reading.record, origin),
            None => self.begin_with_notes(reading.record, reading.study.into()),
        }
        if self.session().is_some_and(|session| session.is_remote() && !session.game().is_over()) {
            self.overlay = Some(Overlay::Friend(FriendChoice::Host));
        }
        self.score.reopened(&path, self.sessions);
    }
}
