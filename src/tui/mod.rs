//! The event loop: wait for a message, update the [`App`], carry out its effects, draw.
//!
//! Keys, signals, the engine and the disk each have a thread and report on one channel, so the
//! screen never waits for any of them.

mod background;
mod input;
mod painter;
mod storage;
mod terminal;
mod worker;

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

use background::Background;
use ratatui::layout::Position;
use terminal::Tty;
pub use terminal::{Signal, unfit};
pub use worker::Thinker;
use worker::Worker;

use crate::{
    app::{App, Effect, Event, Request},
    store::Store,
    ui::View,
};

/// How often an idle loop checks that its window is still there.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// What wakes the loop.
enum Message {
    Event(Event),
    Click(Position),
    /// The window has another size, or its contents are lost.
    Repaint,
    Suspend,
    End(Ending),
}

/// Why the loop ended. By then the terminal is restored and the game is saved.
#[derive(Debug)]
pub enum Ending {
    /// The user quit.
    Quit,
    /// The window has closed, so nothing may be printed.
    Closed,
    /// A signal asked the program to end.
    Signalled(Signal),
    /// Another thread panicked, with this message.
    Panicked(String),
}

/// Plays until the user quits, or the terminal goes.
pub fn run(app: App, thinker: Thinker, store: Store) -> io::Result<Ending> {
    let (sender, messages) = mpsc::channel();
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut game = Loop {
        tty: Tty::open(&sender)?,
        worker: Worker::new(thinker, sender.clone()),
        storage: storage::start(store, sender.clone()),
        view: View::new(colour),
        app,
    };
    match game.run(sender, &messages) {
        Err(_) if !io::stdin().is_terminal() => Ok(Ending::Closed),
        ending => ending,
    }
}

/// The fields are dropped in this order, so the terminal comes back first.
struct Loop {
    tty: Tty,
    storage: Background<Request>,
    worker: Worker,
    view: View,
    app: App,
}

impl Loop {
    fn run(&mut self, sender: Sender<Message>, messages: &Receiver<Message>) -> io::Result<Ending> {
        // The first frame does not wait for any thread to start.
        self.draw()?;
        self.tty.listen(sender);
        self.handle(Message::Event(Event::Start))?;
        loop {
            let first = match messages.recv_timeout(HEARTBEAT) {
                Ok(message) => message,
                Err(RecvTimeoutError::Timeout) if io::stdin().is_terminal() => continue,
                Err(_) => return Ok(Ending::Closed),
            };
            for message in std::iter::once(first).chain(messages.try_iter()) {
                if let Some(ending) = self.handle(message)? {
                    return Ok(ending);
                }
            }
            self.draw()?;
        }
    }

    fn handle(&mut self, message: Message) -> io::Result<Option<Ending>> {
        let event = match message {
            Message::Event(event) => Some(event),
            Message::Click(place) => {
                // Keys that came with the click may have changed what lies under it.
                self.draw()?;
                self.view.click(place).map(Event::Action)
            }
            Message::Repaint => self.tty.repaint().map(|()| None)?,
            Message::Suspend => self.tty.suspend().map(|()| None)?,
            Message::End(ending) => return Ok(Some(ending)),
        };
        for effect in event.map(|event| self.app.update(event)).unwrap_or_default() {
            match effect {
                Effect::Think(job) => self.worker.switch_to(job),
                Effect::Store(request) => self.storage.send(request),
                Effect::Quit => return Ok(Some(Ending::Quit)),
            }
        }
        Ok(None)
    }

    fn draw(&mut self) -> io::Result<()> {
        self.tty.draw(|buffer| self.view.draw(&self.app, buffer))
    }
}

#[cfg(test)]
mod soak;
