//! The disk's thread.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::mpsc::{Receiver, Sender},
    thread,
};

use super::{Message, background::Background};
use crate::{
    app::{Event, Request, Stored, Trouble},
    record::Document,
    store::{self, Autosave, Origin, SavedGame, Store, StoreError},
};

/// A queue of requests. Dropping it waits for the last save.
pub fn start(store: Store, sender: Sender<Message>) -> Background<Request> {
    Background::new(move |requests| Storage { store, sender }.serve(&requests))
}

#[derive(Clone)]
struct Storage {
    store: Store,
    sender: Sender<Message>,
}

/// The file of each game of this run.
type OpenGames = HashMap<u64, OpenGame>;

struct OpenGame {
    autosave: Autosave,
    path: Option<PathBuf>,
}

const fn saved_session(request: &Request) -> Option<u64> {
    if let Request::Save { session, .. } = request { Some(*session) } else { None }
}

impl Storage {
    fn serve(&self, requests: &Receiver<Request>) {
        self.aside(|storage| storage.store.tidy());
        let mut open = OpenGames::new();
        while let Ok(first) = requests.recv() {
            let mut waiting = std::iter::once(first).chain(requests.try_iter()).peekable();
            while let Some(request) = waiting.next() {
                // On a slow disk, only the latest state of a game is worth writing.
                let session = saved_session(&request);
                if session.is_none() || session != waiting.peek().and_then(saved_session) {
                    self.carry_out(request, &mut open);
                }
            }
        }
    }

    fn carry_out(&self, request: Request, open: &mut OpenGames) {
        match request {
            Request::Save { session, origin, document } => {
                self.save(open, session, origin, document)
            }
            Request::Export { name, document, may_replace, sources } => {
                let exported = store::export(&name, document, may_replace, &sources);
                if let Some(path) = self.check(Trouble::Exporting, exported) {
                    self.tell(path.map_or(Stored::InTheWay(name), Stored::Exported));
                }
            }
            Request::Remember(setting) => {
                self.check(Trouble::Settings, self.store.remember(setting));
            }
            Request::Load(path) => {
                if let Some(saved) = self.check(Trouble::Opening, SavedGame::load(&path)) {
                    self.tell(Stored::Loaded(Some(saved.into())));
                }
            }
            Request::Delete(path) => {
                if self.check(Trouble::Deleting, Store::delete(&path)).is_some() {
                    self.tell(Stored::Deleted(path));
                }
            }
            Request::Progress(happening) => {
                let progress = self.check(Trouble::Progress, self.store.progress(happening));
                self.tell(Stored::Progress(progress, store::today()));
            }
            Request::FindUnfinished => self.aside(|storage| {
                let game = storage.last_unfinished().map(|saved| saved.reading.record.game);
                let offer = game.map(|game| (game.rules(), game.move_number(game.moves().len())));
                storage.tell(Stored::Unfinished(offer));
            }),
            Request::Continue => self.aside(|storage| {
                storage.tell(Stored::Loaded(storage.last_unfinished().map(Box::new)));
            }),
            Request::List => self.aside(|storage| {
                let entries = storage.check(Trouble::Saving, storage.store.list(storage.skipped()));
                storage.tell(Stored::Listed(entries.unwrap_or_default()));
            }),
        }
    }

    fn save(&self, open: &mut OpenGames, session: u64, origin: Option<Origin>, document: Document) {
        let open = open.entry(session).or_insert_with(|| {
            let origin = origin.or_else(|| self.earlier_copy(&document));
            OpenGame { autosave: Autosave::new(origin), path: None }
        });
        if let Some(path) = self.check(Trouble::Saving, open.autosave.save(&self.store, document))
            && open.path.replace(path.clone()).as_ref() != Some(&path)
        {
            self.tell(Stored::Saved(session, path));
        }
    }

    fn earlier_copy(&self, document: &Document) -> Option<Origin> {
        let Document::Game(record) = document else { return None };
        let earlier = self.store.earlier_copy(record)?;
        if let Some(cell) = earlier.reading.record.unsent_move(record) {
            self.tell(Stored::Unsent(cell));
        }
        earlier.origin
    }

    fn tell(&self, news: Stored) {
        _ = self.sender.send(Message::Event(Event::Stored(news)));
    }

    fn check<T>(&self, trouble: Trouble, result: Result<T, StoreError>) -> Option<T> {
        result.map_err(|error| self.tell(Stored::Failed(trouble, error))).ok()
    }

    fn skipped(&self) -> impl FnMut(StoreError) {
        |error| self.tell(Stored::Failed(Trouble::Scanning, error))
    }

    fn last_unfinished(&self) -> Option<SavedGame> {
        self.check(Trouble::Saving, self.store.last_unfinished(self.skipped())).flatten()
    }

    /// Goes through the files on another thread if one can be had, so that neither a save nor
    /// quitting waits.
    fn aside(&self, work: fn(&Self)) {
        let storage = self.clone();
        if thread::Builder::new().spawn(move || work(&storage)).is_err() {
            work(self);
        }
    }
}
