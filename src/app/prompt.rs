//! The `:` prompt, for a typed cell or a pasted list of moves.

use super::{Action, App, Notice, Overlay};
use crate::{
    game::{Cell, ParseCellError},
    record::MoveFault,
    text::{excerpt, narrow, printable},
};

/// Bytes enough for every move of the largest board, numbered.
const LONGEST: usize = 16 << 10;

impl App {
    pub(super) fn act_in_prompt(&mut self, action: Action) {
        let Some(Overlay::Prompt(text)) = &mut self.overlay else { return };
        match action {
            Action::Type(letter) => self.paste(&letter.to_string()),
            Action::Erase => _ = text.pop(),
            Action::Confirm => {
                let text = std::mem::take(text);
                self.overlay = None;
                self.submit(text.trim());
            }
            _ => {}
        }
    }

    /// Only the prompt takes a paste: anywhere else, its letters would act as keys.
    pub(super) fn paste(&mut self, pasted: &str) {
        let (Some(Overlay::Prompt(text)), None) = (&mut self.overlay, self.help) else { return };
        if text.len() + pasted.len() > LONGEST {
            self.overlay = None;
            self.notice = Some(Notice::TooLong);
        } else {
            let plain = pasted.chars().map(|c| if c.is_whitespace() { ' ' } else { narrow(c) });
            *text += &printable(&plain.collect::<String>());
        }
    }

    fn submit(&mut self, text: &str) {
        match Cell::from_typed(text) {
            _ if text.is_empty() => {}
            Ok(cell) => self.place(cell),
            Err(ParseCellError::Malformed) if text.contains(char::is_alphabetic) => {
                self.change_game(|session| session.play_list(text));
            }
            Err(error) => {
                self.notice = Some(Notice::Refused(MoveFault::Unreadable(excerpt(text), error)))
            }
        }
    }
}
