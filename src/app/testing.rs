//! Drives the application with no terminal, thread or disk.

use std::collections::HashMap;

use crossterm::event::KeyCode;

use super::{App, Effect, Event, Job, Request};
use crate::{
    engine::{Limits, Stop},
    game::Rules,
    record::Record,
    store::Settings,
    tui::Thinker,
};

pub struct Driver {
    pub app: App,
    /// What the engine was last told to do.
    pub job: Option<Job>,
    /// The latest save of each session.
    pub saves: HashMap<u64, Record>,
    /// Every other request to storage.
    pub requests: Vec<Request>,
    pub quit: bool,
    thinker: Thinker,
}

impl Driver {
    pub fn new(settings: Settings) -> Self {
        let thinker = Thinker::new(Limits::nodes(2_000), 1, None);
        Self {
            app: App::new(settings, None),
            job: None,
            saves: HashMap::new(),
            requests: Vec::new(),
            quit: false,
            thinker,
        }
    }

    pub fn on(rules: Rules) -> Self {
        Self::new(Settings { rules, ..Settings::default() })
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.app.update(event) {
            match effect {
                Effect::Quit => self.quit = true,
                Effect::Think(job) => self.job = job,
                Effect::Store(Request::Save { session, record, .. }) => {
                    _ = self.saves.insert(session, record)
                }
                Effect::Store(request) => self.requests.push(request),
            }
        }
    }

    /// Presses keys: `←↑↓→`, `⏎` and `⎋` are those keys, and `…` lets the engine finish.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '→' => KeyCode::Right,
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '…' => {
                    self.answers().into_iter().for_each(|answer| self.send(answer));
                    continue;
                }
                letter => KeyCode::Char(letter),
            };
            self.send(Event::Key(code));
        }
        self
    }

    /// What the engine says to its job, not yet delivered.
    pub fn answers(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(job) = &self.job {
            self.thinker.answer(job, Stop::default(), |answer| {
                events.push(Event::Answer(job.ticket, answer))
            });
        }
        events
    }

    /// The moves on the screen.
    pub fn moves(&self) -> String {
        let moves = self.app.session().map_or(&[][..], |session| session.game().moves());
        moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}
