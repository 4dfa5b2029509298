//! Turns crossterm's events into messages.

use std::{io, sync::mpsc::Sender, thread};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::{Ending, Message};
use crate::{
    app::{Action, Event, Input},
    text::narrow,
};

/// Starts the thread that reads until the terminal or the loop goes. It is never joined, since a
/// read may not return.
pub fn forward(sender: Sender<Message>) -> io::Result<()> {
    let forward = move || {
        #[cfg(unix)]
        let events = super::reader::events();
        #[cfg(not(unix))]
        let events = std::iter::from_fn(|| event::read().ok());
        let messages = events.filter_map(message).chain([Message::End(Ending::Closed)]);
        for message in messages {
            if sender.send(message).is_err() {
                break;
            }
        }
    };
    thread::Builder::new().spawn(forward).map(drop)
}

const fn user(input: Input) -> Message {
    Message::Event(Event::Input(input))
}

fn message(event: event::Event) -> Option<Message> {
    match event {
        event::Event::Key(key) if key.is_press() || key.is_repeat() => from_key(key),
        event::Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Message::Click(Position::new(mouse.column, mouse.row)))
            }
            MouseEventKind::ScrollUp => Some(user(Input::Action(Action::Wheel(-1)))),
            MouseEventKind::ScrollDown => Some(user(Input::Action(Action::Wheel(1)))),
            _ => None,
        },
        event::Event::Paste(text) => Some(user(Input::Paste(text))),
        event::Event::Resize(..) => Some(Message::Repaint),
        _ => None,
    }
}

fn from_key(key: KeyEvent) -> Option<Message> {
    let held = key.modifiers - KeyModifiers::SHIFT;
    let is_alt_gr = cfg!(windows) && held == KeyModifiers::CONTROL | KeyModifiers::ALT;
    let code = match key.code {
        KeyCode::Char(letter) if held == KeyModifiers::CONTROL => match letter {
            'c' => return Some(Message::End(Ending::Quit)),
            'z' => return Some(Message::Suspend { whole_job: true }),
            'l' => return Some(Message::Repaint),
            'j' => KeyCode::Enter,
            'h' => KeyCode::Backspace,
            _ => return None,
        },
        // Keys with Alt are the window manager's and the terminal's.
        _ if !(held - KeyModifiers::CONTROL).is_empty() && !is_alt_gr => return None,
        KeyCode::Char(letter) => KeyCode::Char(narrow(letter)),
        code => code,
    };
    Some(user(Input::Key(code)))
}
