//! Drives the application with no terminal, thread, clock or disk.

use std::{collections::HashMap, time::Duration};

use crossterm::event::KeyCode;

use super::{App, Effect, Event, Input, Job, Lane, Request, Stored};
use crate::{
    engine::{Limits, Stop},
    game::Rules,
    net::{News, Order},
    puzzle::Progress,
    record::{Document, Record, Study},
    settings::Settings,
    text::listed,
    tui::Thinker,
};

pub struct Driver {
    pub app: App,
    /// What the engine was last told to do about the position, and about the whole game.
    pub job: Option<Job>,
    pub review_job: Option<Job>,
    /// The latest save of each session.
    pub saves: HashMap<u64, Record>,
    pub studies: HashMap<u64, Study>,
    pub orders: Vec<Order>,
    pub progress: Progress,
    pub clipboard: String,
    /// Every other request to storage.
    pub requests: Vec<Request>,
    pub quit: bool,
    ticket: u64,
    now: Duration,
    thinker: Thinker,
}

impl Driver {
    pub fn new(settings: Settings) -> Self {
        Self {
            app: App::new(settings, None),
            job: None,
            review_job: None,
            saves: HashMap::new(),
            studies: HashMap::new(),
            orders: Vec::new(),
            progress: Progress::default(),
            clipboard: String::new(),
            requests: Vec::new(),
            quit: false,
            ticket: 0,
            now: Duration::ZERO,
            thinker: Thinker::new(Limits::nodes(2_000), 1, None),
        }
    }

    pub fn on(rules: Rules) -> Self {
        Self::new(Settings { rules, ..Settings::default() })
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        for effect in self.app.update(event) {
            match effect {
                Effect::Quit => self.quit = true,
                Effect::Think(Lane::Position, job) => self.job = job,
                Effect::Think(Lane::Review, job) => self.review_job = job,
                Effect::Net(order) => {
                    if let Order::Host(ticket) | Order::Join(ticket, _) = order {
                        self.ticket = ticket;
                    }
                    self.orders.push(order);
                }
                Effect::Copy(text) => self.clipboard = text,
                Effect::Store(Request::Save { session, document, .. }) => match document {
                    Document::Game(record) => _ = self.saves.insert(session, record),
                    Document::Analysis(study) => _ = self.studies.insert(session, study),
                },
                Effect::Store(request) => self.requests.push(request),
            }
        }
        self
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Time(self.now))
    }

    /// News for the last hosting or joining.
    pub fn hear(&mut self, news: News) -> &mut Self {
        self.send(Event::Net(self.ticket, news))
    }

    /// As [`Self::wait`], with the program suspended.
    pub fn sleep(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Resumed(self.now))
    }

    /// Presses keys, with no time between them: `←↑↓→`, `⏎`, `⎋`, `⇥`, `⇱` and `⇲` are those keys, `‥`
    /// has the engine and the progress answer, and `…` also waits until the picture is still.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '←' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '→' => KeyCode::Right,
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⇥' => KeyCode::Tab,
                '⇱' => KeyCode::Home,
                '⇲' => KeyCode::End,
                '‥' | '…' => {
                    for answer in self.answers() {
                        self.send(answer);
                    }
                    self.keep_progress();
                    if key == '…' {
                        self.wait(1_000).wait(1_000);
                    }
                    continue;
                }
                letter => KeyCode::Char(letter),
            };
            self.send(Event::Input(Input::Key(code)));
        }
        self
    }

    fn keep_progress(&mut self) {
        for request in std::mem::take(&mut self.requests) {
            let Request::Progress(happening) = request else {
                self.requests.push(request);
                continue;
            };
            if let Some(happening) = happening {
                self.progress.add(happening);
            }
            let today = "2027-01-02".parse().unwrap();
            self.send(Event::Stored(Stored::Progress(Some(self.progress.clone()), today)));
        }
    }

    /// What the engine says to its job, not yet delivered.
    pub fn answers(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for job in [self.job.clone(), self.review_job.clone()].into_iter().flatten() {
            // Work alone limits it, so that a busy machine changes nothing.
            let job = Job { time: Duration::from_secs(3_600), clock: None, ..job };
            self.thinker.answer(&job, Stop::default(), |answer| {
                events.push(Event::Answer(job.ticket, answer));
            });
        }
        events
    }

    /// The moves on the screen.
    pub fn moves(&self) -> String {
        let moves = match &self.app.analysis {
            Some(board) => board.game().moves(),
            None => self.app.session().map_or(&[][..], |session| session.game().moves()),
        };
        listed(moves)
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Input(Input::Paste(text.into())))
    }
}
