//! The one table of keys. It drives the input, the footer and the help.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

use super::{Action, App, Overlay, Row, Screen};

/// Where the keys go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Menu,
    Playing,
    GameOver,
    Prompt,
    Games,
    Deleting,
    Help,
}

/// Keys that belong together.
pub struct Binding {
    contexts: &'static [Context],
    keys: Keys,
    /// How the keys are written.
    pub label: &'static str,
    /// The message with a word for the footer, and a `.help` phrase.
    pub message: &'static str,
    /// How long it stays in a footer that is too narrow: highest longest, and 0 is never there.
    pub priority: u8,
}

enum Keys {
    Listed(&'static [(KeyCode, Action)]),
    Digits,
}

const fn bind(
    contexts: &'static [Context],
    label: &'static str,
    message: &'static str,
    priority: u8,
    keys: &'static [(KeyCode, Action)],
) -> Binding {
    Binding { contexts, keys: Keys::Listed(keys), label, message, priority }
}

const LEFT: Action = Action::Arrow(-1, 0);
const RIGHT: Action = Action::Arrow(1, 0);
const UP: Action = Action::Arrow(0, 1);
const DOWN: Action = Action::Arrow(0, -1);
const ARROWS: [(KeyCode, Action); 8] = [
    (Left, LEFT),
    (Char('h'), LEFT),
    (Right, RIGHT),
    (Char('l'), RIGHT),
    (Up, UP),
    (Char('k'), UP),
    (Down, DOWN),
    (Char('j'), DOWN),
];
const ACROSS: &[(KeyCode, Action)] = ARROWS.split_at(4).0;
const UP_DOWN: &[(KeyCode, Action)] = ARROWS.split_at(4).1;
const CONFIRM: &[(KeyCode, Action)] = &[(Enter, Action::Confirm), (Char(' '), Action::Confirm)];
const PAGES: &[(KeyCode, Action)] = &[
    (PageUp, Action::Arrow(0, 10)),
    (PageDown, Action::Arrow(0, -10)),
    (Home, Action::Arrow(0, isize::MAX)),
    (End, Action::Arrow(0, -isize::MAX)),
];

/// Where two bindings have a key, the first counts.
#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use Context::{Deleting, GameOver, Games, Help, Menu, Playing, Prompt};
    &[
        Binding { keys: Keys::Digits, ..bind(&[Menu], "1-3", "key-option", 0, &[]) },
        bind(&[Menu, Games], "↑↓", "key-choose", 5, UP_DOWN),
        bind(&[Menu], "←→", "key-change", 4, ACROSS),
        bind(&[Menu], "Enter", "key-confirm", 3, CONFIRM),
        bind(&[Menu], "c", "key-continue", 0, &[(Char('c'), Action::Pick(Row::Continue, 0))]),
        bind(&[Menu], "g", "key-games", 0, &[(Char('g'), Action::Pick(Row::Games, 0))]),

        bind(&[Playing], "←↑↓→", "key-move", 6, &ARROWS),
        bind(&[Playing], "Enter", "key-place", 7, CONFIRM),
        Binding { keys: Keys::Digits, ..bind(&[Playing], "1-9", "key-keypad", 0, &[]) },
        bind(&[Playing], ":", "key-prompt", 1, &[(Char(':'), Action::Prompt)]),

        bind(&[GameOver], "Enter", "key-again", 7, &[(Enter, Action::NewGame), (Char('n'), Action::NewGame)]),
        bind(&[GameOver], "←→", "key-step", 6, ACROSS),
        bind(&[GameOver], "↑↓", "key-jump", 4, UP_DOWN),
        bind(&[GameOver], "p", "key-play-on", 3, &[(Char('p'), Action::PlayOn)]),

        bind(&[Playing, GameOver], "u", "key-undo", 2, &[(Char('u'), Action::Undo)]),
        bind(&[Playing], "r", "key-redo", 1, &[(Char('r'), Action::Redo)]),
        bind(&[Playing], "t", "key-tip", 4, &[(Char('t'), Action::Tip)]),
        bind(&[Playing], "v", "key-values", 3, &[(Char('v'), Action::Values)]),
        bind(&[Playing], "n", "key-new", 1, &[(Char('n'), Action::NewGame)]),
        bind(&[Playing, GameOver], "m", "key-menu", 5, &[(Char('m'), Action::Menu)]),

        bind(&[Games], "PgUp PgDn", "key-page", 0, PAGES),
        bind(&[Games], "Enter", "key-open", 7, CONFIRM),
        bind(&[Games], "d", "key-delete", 6, &[(Char('d'), Action::Delete), (Delete, Action::Delete)]),
        bind(&[Deleting], "y", "key-yes", 9, &[(Char('y'), Action::Confirm)]),
        bind(&[Deleting], "n", "key-no", 9, &[(Char('n'), Action::Keep), (Esc, Action::Keep)]),

        bind(&[Prompt], "Enter", "key-submit", 9, &[(Enter, Action::Confirm)]),
        bind(&[Prompt], "Backspace", "key-erase", 0, &[(Backspace, Action::Erase)]),

        bind(&[Prompt, Games, Help], "Esc", "key-close", 9, &[(Esc, Action::Close)]),
        bind(&[Menu, Playing, GameOver, Prompt, Games, Deleting, Help], "?", "key-help", 8, &[(Char('?'), Action::Help)]),
        bind(&[Menu, Playing, GameOver, Games, Deleting, Help], "q", "key-quit", 5, &[(Char('q'), Action::Quit), (Esc, Action::Quit)]),
    ]
};

/// The keys that work in a context.
pub fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

/// What a key means in a context. Caps Lock makes no difference.
pub fn action(context: Context, key: KeyCode) -> Option<Action> {
    let letter = key.as_char();
    let key = letter.map_or(key, |letter| Char(letter.to_ascii_lowercase()));
    let bound = bindings(context).find_map(|binding| match binding.keys {
        Keys::Listed(keys) => keys.iter().find(|(code, _)| *code == key).map(|&(_, action)| action),
        Keys::Digits => Some(Action::Digit(letter?.to_digit(10)? as u8)),
    });
    bound.or(letter.filter(|_| context == Context::Prompt).map(Action::Type))
}

impl App {
    /// Where the keys go.
    pub const fn context(&self) -> Context {
        if self.help { Context::Help } else { self.context_under_help() }
    }

    /// The context that the help describes.
    pub const fn context_under_help(&self) -> Context {
        match (&self.overlay, &self.screen) {
            (Some(Overlay::Prompt(_)), _) => Context::Prompt,
            (Some(Overlay::Games(games)), _) if games.deleting => Context::Deleting,
            (Some(Overlay::Games(_)), _) => Context::Games,
            (None, Screen::Menu(_)) => Context::Menu,
            (None, Screen::Playing(_)) => Context::Playing,
            (None, Screen::GameOver(_)) => Context::GameOver,
        }
    }
}
