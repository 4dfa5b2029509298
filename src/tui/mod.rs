//! The event loop: wait for a message, update the [`App`], carry out its effects, draw.
//!
//! Keys, signals, the engine, the disk and the network each have a thread and report on one channel, so the
//! screen never waits for any of them.

mod backend;
mod background;
mod input;
#[cfg(unix)]
mod job_control;
mod modes;
#[cfg(unix)]
mod reader;
mod signals;
mod storage;
mod worker;

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use backend::Backend;
use background::Background;
use crossterm::{clipboard::CopyToClipboard, execute};
use modes::Modes;
pub use modes::unfit;
use ratatui::{Terminal, layout::Position};
pub use signals::Signal;
use signals::Signals;
pub use worker::Thinker;
use worker::Worker;

use crate::{
    app::{App, Effect, Event, Request, keys::Context},
    net::{Binding, Network},
    store::Store,
    ui::{Colours, View},
};

/// How often an idle loop checks that its window is still there.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How often a job in the background checks for `fg`, of which it may get no signal.
const BACKGROUND_POLL: Duration = Duration::from_millis(50);
const LATEST_WAKING: Duration = Duration::from_millis(500);
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// What wakes the loop.
enum Message {
    Event(Event),
    Click(Position),
    /// The window has another size, or its contents or modes may be lost.
    Repaint,
    /// Ctrl-Z stops the whole job; a signal has gone to everyone that it was meant for.
    Suspend {
        whole_job: bool,
    },
    End(Ending),
}

/// Why the loop ended. By then the terminal is restored and the game is saved.
#[derive(Debug)]
pub enum Ending {
    Quit,
    /// The window has closed, so nothing may be printed.
    Closed,
    Signalled(Signal),
    /// Another thread panicked, with this message.
    Panicked(String),
}

/// Plays until the user quits, or the terminal goes.
pub fn run(
    app: App,
    thinker: Thinker,
    store: Store,
    binding: Binding,
    colours: Colours,
) -> io::Result<Ending> {
    let (sender, messages) = mpsc::channel();
    // Caught before any mode changes, and before the size is read.
    let signals = Signals::catch(&sender)?;
    let reviewer = thinker.without_rival();
    let news = sender.clone();
    let tell = move |ticket, told| _ = news.send(Message::Event(Event::Net(ticket, told)));
    let mut game = Loop {
        modes: Modes::default(),
        terminal: Terminal::new(Backend::default())?,
        workers: [thinker, reviewer].map(|thinker| Worker::new(thinker, sender.clone())),
        storage: storage::start(store, sender.clone()),
        network: Network::new(binding, tell),
        view: View::new(colours),
        app,
        started: Instant::now(),
        was_suspended: false,
        last_click: None,
    };
    let ending = game.run(signals, sender, &messages);
    match game.update(Event::Closing).and(ending) {
        Err(_) if !io::stdin().is_terminal() => Ok(Ending::Closed),
        ending => ending,
    }
}

/// The fields are dropped in this order, so the terminal comes back first.
struct Loop {
    modes: Modes,
    terminal: Terminal<Backend>,
    storage: Background<Request>,
    /// One for each lane of the engine's work.
    workers: [Worker; 2],
    network: Network,
    view: View,
    app: App,
    started: Instant,
    was_suspended: bool,
    last_click: Option<(Position, Context, Instant)>,
}

impl Loop {
    fn run(
        &mut self,
        signals: Signals,
        sender: Sender<Message>,
        messages: &Receiver<Message>,
    ) -> io::Result<Ending> {
        // The first frame does not wait for any thread to start.
        self.draw()?;
        signals.forward(sender.clone())?;
        input::forward(sender)?;
        let mut first = None;
        loop {
            let time = Message::Event(self.time());
            for message in [time].into_iter().chain(first).chain(messages.try_iter()) {
                if let Some(ending) = self.handle(message)? {
                    return Ok(ending);
                }
            }
            self.draw()?;
            first = match self.wait(messages) {
                Ok(message) => message,
                Err(ending) => return Ok(ending),
            };
        }
    }

    /// A stop that cannot be caught shows only in how late the loop wakes.
    fn time(&mut self) -> Event {
        let now = self.started.elapsed();
        let is_late = self.app.wake_at().is_some_and(|due| now > due + LATEST_WAKING);
        if std::mem::take(&mut self.was_suspended) || !self.modes.are_set() || is_late {
            Event::Resumed(now)
        } else {
            Event::Time(now)
        }
    }

    /// The next message; none when only the time has moved on.
    fn wait(&self, messages: &Receiver<Message>) -> Result<Option<Message>, Ending> {
        let alarm = match self.app.wake_at() {
            _ if !self.modes.are_set() => Some(BACKGROUND_POLL),
            time => time.map(|time| time.saturating_sub(self.started.elapsed())),
        };
        loop {
            match messages.recv_timeout(alarm.unwrap_or(HEARTBEAT)) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => {
                    if alarm.is_some() {
                        return Ok(None);
                    }
                }
                Err(_) => return Err(Ending::Closed),
            }
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<Option<Ending>> {
        match message {
            Message::Event(event) => return self.update(event),
            Message::Click(place) => {
                // Keys that came with the click may have changed what lies under it.
                self.draw()?;
                if !self.is_stray_click(place)
                    && let Some(input) = self.view.click(place)
                {
                    return self.update(Event::Input(input));
                }
            }
            Message::Repaint => self.modes.doubt(),
            Message::Suspend { whole_job } => {
                self.modes.suspend(whole_job)?;
                self.was_suspended = true;
            }
            Message::End(ending) => return Ok(Some(ending)),
        }
        Ok(None)
    }

    /// Whether a click is the second of a double one, whose first has brought up another screen.
    fn is_stray_click(&mut self, place: Position) -> bool {
        let context = self.app.context();
        self.last_click.replace((place, context, Instant::now())).is_some_and(
            |(last, was, time)| last == place && was != context && time.elapsed() < DOUBLE_CLICK,
        )
    }

    fn update(&mut self, event: Event) -> io::Result<Option<Ending>> {
        for effect in self.app.update(event) {
            match effect {
                Effect::Think(lane, job) => self.workers[lane as usize].switch_to(job)?,
                Effect::Store(request) => self.storage.send(request)?,
                Effect::Net(order) => self.network.obey(order),
                Effect::Copy(text) => {
                    execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                }
                Effect::Quit => return Ok(Some(Ending::Quit)),
            }
        }
        Ok(None)
    }

    /// Draws, unless the terminal is the shell's for now.
    fn draw(&mut self) -> io::Result<()> {
        if !self.modes.are_set() {
            if !self.modes.set()? {
                return Ok(());
            }
            // Starts from a blank screen. `Terminal::clear` would ask where the cursor is, and the
            // thread that reads keys would take the answer.
            self.terminal.resize(self.terminal.size()?.into())?;
        }
        self.terminal.draw(|frame| self.view.draw(&self.app, frame)).map(drop)
    }
}

#[cfg(test)]
mod soak;
