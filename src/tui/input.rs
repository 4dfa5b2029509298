//! Turns what the terminal sends into messages.

use std::{io, sync::mpsc::Sender, time::Duration};

use crossterm::event::{
    self, Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Ending, Message};
use crate::{app::Event, text::narrow};

/// How long the rest of a sequence may lag behind its Esc, as it can over SSH.
const SEQUENCE_LAG: Duration = Duration::from_millis(50);

/// Reads until the terminal or the loop goes.
pub fn forward(sender: &Sender<Message>) {
    let mut held = None;
    while let Ok(message) = next(&mut held) {
        if message.is_some_and(|message| sender.send(message).is_err()) {
            return;
        }
    }
    _ = sender.send(Message::End(Ending::Closed));
}

/// `held` keeps an input that was read while looking for the rest of a sequence.
fn next(held: &mut Option<Input>) -> io::Result<Option<Message>> {
    let input = held.take().map_or_else(event::read, Ok)?;
    if cfg!(unix) && code(&input) == Some(KeyCode::Esc) {
        *held = soon()?;
        if held.take_if(|input| matches!(code(input), Some(KeyCode::Char('[' | 'O')))).is_some() {
            return rest_of_sequence();
        }
    }
    Ok(match input {
        Input::Key(key) if key.is_press() || key.is_repeat() => from_key(key),
        Input::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Message::Click(Position::new(mouse.column, mouse.row)))
        }
        Input::Paste(text) => Some(Message::Event(Event::Paste(text))),
        // On Unix the signal thread reports this, even while a read is stuck in a sequence.
        Input::Resize(..) if !cfg!(unix) => Some(Message::Repaint),
        _ => None,
    })
}

fn code(input: &Input) -> Option<KeyCode> {
    input.as_key_press_event().map(|key| key.code)
}

fn soon() -> io::Result<Option<Input>> {
    event::poll(SEQUENCE_LAG)?.then(event::read).transpose()
}

const fn pressed(code: KeyCode) -> Message {
    Message::Event(Event::Key(code))
}

fn from_key(key: KeyEvent) -> Option<Message> {
    // AltGr arrives on Windows as Control and Alt together.
    let control =
        key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    Some(match key.code {
        KeyCode::Char('c') if control => Message::End(Ending::Quit),
        KeyCode::Char('z') if control => Message::Suspend,
        KeyCode::Char('l') if control => Message::Repaint,
        KeyCode::Char('j') if control => pressed(KeyCode::Enter),
        KeyCode::Char('h') if control => pressed(KeyCode::Backspace),
        KeyCode::Char(_) if control => return None,
        KeyCode::Char(letter) => pressed(KeyCode::Char(narrow(letter))),
        code => pressed(code),
    })
}

/// Reads a sequence that was cut after its Esc, and so arrives as plain keys.
fn rest_of_sequence() -> io::Result<Option<Message>> {
    let mut body = String::new();
    while let Some(letter) = soon()?.as_ref().and_then(code).and_then(|code| code.as_char()) {
        let arrow = match letter {
            'A' => KeyCode::Up,
            'B' => KeyCode::Down,
            'C' => KeyCode::Right,
            'D' => KeyCode::Left,
            'M' => return Ok(click(&body).map(Message::Click)),
            '~' if body == "200" => return rest_of_paste(),
            '@'..='~' => break,
            _ => {
                body.push(letter);
                continue;
            }
        };
        return Ok(Some(pressed(arrow)));
    }
    Ok(None)
}

/// `<0;column;row`, counted from 1, is a press of the left button.
fn click(body: &str) -> Option<Position> {
    let (column, row) = body.strip_prefix("<0;")?.split_once(';')?;
    let index = |number: &str| number.parse::<u16>().ok()?.checked_sub(1);
    Some(Position::new(index(column)?, index(row)?))
}

/// The mark that ends such a paste is not reported, so it ends with the keys.
fn rest_of_paste() -> io::Result<Option<Message>> {
    let mut text = String::new();
    while let Some(input) = soon()? {
        text.push(code(&input).and_then(|code| code.as_char()).unwrap_or(' '));
    }
    Ok(Some(Message::Event(Event::Paste(text))))
}
