//! The disk's thread.

use std::{sync::mpsc::Sender, thread};

use jiff::tz::TimeZone;

use super::{Message, background::Background};
use crate::{
    app::{Event, Request, Stored, Trouble},
    store::{Autosave, Listing, SavedGame, Store, StoreError},
};

/// A queue of requests. Dropping it waits for the last save.
pub fn start(store: Store, sender: Sender<Message>) -> Background<Request> {
    Background::new(move |requests| {
        let mut clerk = Clerk { desk: Desk { store, sender }, current: None };
        while let Ok(first) = requests.recv() {
            let mut waiting = std::iter::once(first).chain(requests.try_iter()).peekable();
            while let Some(request) = waiting.next() {
                // On a slow disk, only the latest state of a game is worth writing.
                if session(&request)
                    .is_none_or(|saved| waiting.peek().and_then(session) != Some(saved))
                {
                    clerk.carry_out(request);
                }
            }
        }
    })
}

const fn session(request: &Request) -> Option<u64> {
    if let Request::Save { session, .. } = request { Some(*session) } else { None }
}

struct Clerk {
    desk: Desk,
    /// The session that was saved last, and its file.
    current: Option<(u64, Autosave)>,
}

#[derive(Clone)]
struct Desk {
    store: Store,
    sender: Sender<Message>,
}

impl Clerk {
    fn carry_out(&mut self, request: Request) {
        let desk = &self.desk;
        match request {
            Request::Save { session, origin, record } => {
                self.current.take_if(|(current, _)| *current != session);
                let (_, autosave) = self.current.get_or_insert((session, Autosave::new(origin)));
                desk.check(Trouble::Saving, autosave.save(&desk.store, &record));
            }
            Request::Remember(setting) => {
                _ = desk.check(Trouble::Settings, desk.store.remember(setting))
            }
            Request::Load(path) => {
                if let Some(saved) = desk.check(Trouble::Opening, SavedGame::load(&path)) {
                    desk.tell(Stored::Loaded(Some(saved)));
                }
            }
            Request::Delete(path) => {
                if desk.check(Trouble::Deleting, Store::delete(&path)).is_some() {
                    desk.tell(Stored::Deleted(path));
                }
            }
            Request::FindUnfinished => desk.scan(|desk| {
                let game = desk.newest_unfinished().map(|saved| saved.record.game);
                Stored::Unfinished(game.map(|game| (game.rules(), game.moves().len())))
            }),
            Request::Continue => desk.scan(|desk| Stored::Loaded(desk.newest_unfinished())),
            Request::List => desk.scan(|desk| {
                let listing = desk.check(Trouble::Saving, desk.store.list(desk.skipped()));
                Stored::Listed(
                    listing.unwrap_or(Listing { entries: Vec::new(), zone: TimeZone::UTC }),
                )
            }),
        }
    }
}

impl Desk {
    fn tell(&self, news: Stored) {
        _ = self.sender.send(Message::Event(Event::Stored(news)));
    }

    fn check<T>(&self, trouble: Trouble, result: Result<T, StoreError>) -> Option<T> {
        result.map_err(|error| self.tell(Stored::Failed(trouble, error))).ok()
    }

    fn skipped(&self) -> impl FnMut(StoreError) {
        |error| self.tell(Stored::Failed(Trouble::Scanning, error))
    }

    fn newest_unfinished(&self) -> Option<SavedGame> {
        self.check(Trouble::Saving, self.store.newest_unfinished(self.skipped())).flatten()
    }

    /// Looks through the files on another thread, so that neither a save nor quitting waits.
    fn scan(&self, look: fn(&Self) -> Stored) {
        let desk = self.clone();
        thread::spawn(move || desk.tell(look(&desk)));
    }
}
