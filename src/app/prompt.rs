//! Text fields: the `:` prompt for a cell, moves or a position; a file's name, the players' names
//! and an invitation.

use super::{Action, App, Field, Notice, Overlay, Screen, Session};
use crate::{
    game::{Cell, ParseCellError},
    net::{Invitation, ParseInvitationError},
    record::{Format, MoveFault},
    settings::Setting,
    text::{excerpt, narrow, printable},
};

/// Bytes enough for every move of the largest board, numbered.
const LONGEST: usize = 16 << 10;

impl App {
    pub(super) fn act_in_prompt(&mut self, action: Action) {
        let Some(Overlay::Field(field, text)) = &mut self.overlay else { return };
        match action {
            Action::Type(letter) => self.paste(&letter.to_string()),
            Action::Erase => _ = text.pop(),
            Action::Confirm => {
                let (field, text) = (*field, std::mem::take(text));
                self.overlay = None;
                self.enter(field, text);
            }
            _ => {}
        }
    }

    fn enter(&mut self, field: Field, text: String) {
        match field {
            Field::Moves => self.submit(text.trim()),
            Field::Names => match text.replace('\n', ",").parse() {
                Ok(names) => self.remember(Setting::Names(names)),
                Err(_) => self.notice = Some(Notice::BadNames),
            },
            Field::Invitation | Field::FileName if text.trim().is_empty() => {}
            Field::Invitation => self.join_by(&text),
            Field::FileName => self.export(text.trim().replace('\n', " "), false),
        }
        // These are long to type again.
        if matches!(self.notice, Some(Notice::BadNames | Notice::BadInvitation(_))) {
            self.overlay = Some(Overlay::Field(field, text));
        }
    }

    /// A paste never acts as keys. The analysis board takes any, and the menu a whole position or an
    /// invitation.
    pub(super) fn paste(&mut self, pasted: &str) {
        // Terminals paste a line end as a carriage return.
        let pasted = pasted.replace("\r\n", "\n").replace('\r', "\n");
        match (&mut self.overlay, &self.screen) {
            _ if self.help.is_some() => {}
            (Some(Overlay::Field(_, text)), _) => {
                if text.len() + pasted.len() > LONGEST {
                    self.overlay = None;
                    self.notice = Some(Notice::TooLong);
                } else {
                    let plain = |c: char| if c.is_whitespace() { ' ' } else { narrow(c) };
                    let line = |line: &str| printable(&line.chars().map(plain).collect::<String>());
                    *text += &pasted.split('\n').map(line).collect::<Vec<_>>().join("\n");
                }
            }
            (Some(Overlay::Friend(_)), _) => self.join_by(&pasted),
            (None, _) if self.analysis.is_some() => self.import(&pasted),
            (None, _) if self.puzzles.attempt.is_some() => {}
            (None, Screen::Menu(_)) if is_invitation(&pasted) => self.join_by(&pasted),
            (None, Screen::Menu(_)) if is_whole_position(&pasted) => self.import(&pasted),
            _ => {}
        }
    }

    fn submit(&mut self, text: &str) {
        let takes_one_cell =
            self.puzzles.attempt.is_some() || self.session().is_some_and(Session::is_remote);
        match (Cell::from_typed(text), &mut self.analysis) {
            _ if text.is_empty() => {}
            (Ok(cell), Some(board)) => self.notice = board.place(cell).err(),
            (Ok(cell), None) if self.puzzles.attempt.is_some() => self.try_move(cell),
            (Err(ParseCellError::Malformed), None) if takes_one_cell => {
                self.notice = Some(Notice::OneMoveOnly);
            }
            (Ok(cell), None) => self.place(cell),
            _ if is_whole_position(text) => self.import(text),
            (Err(ParseCellError::Malformed), board) if text.contains(char::is_alphabetic) => {
                if board.is_some() {
                    self.import(text);
                } else {
                    self.change_game(|session| session.play_list(text));
                }
            }
            (Err(error), _) => {
                self.notice = Some(Notice::Refused(MoveFault::Unreadable(excerpt(text), error)))
            }
        }
    }
}

/// Or is meant for one.
fn is_invitation(text: &str) -> bool {
    text.contains("tictactoe join") || text.parse::<Invitation>() != Err(ParseInvitationError::Form)
}

/// Whether a text is a position of its own, and not moves to play in this one.
fn is_whole_position(text: &str) -> bool {
    match Format::of(text.trim()) {
        Some(Format::Sgf | Format::Pgn | Format::Diagram) => true,
        // One line of numbers is a row and a column.
        Some(Format::Psq) => text.trim().contains('\n'),
        Some(Format::MoveList) | None => false,
    }
}
