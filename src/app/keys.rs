//! The one table of keys. It drives the input, the footer's buttons and the help.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

use super::{Action, App, Input, Overlay, Row, Screen};
use crate::game::Rules;

/// Where the keys go: a screen, or a box or a question over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Menu,
    Playing,
    GameOver,
    Prompt,
    Resigning,
    Why,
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

impl Binding {
    /// The key that a click on its hint presses.
    pub const fn button(&self) -> Option<KeyCode> {
        match self.keys {
            Keys::Listed([(key, _), ..]) => Some(*key),
            _ => None,
        }
    }

    fn action(&self, key: KeyCode) -> Option<Action> {
        match self.keys {
            Keys::Listed(keys) => {
                keys.iter().find(|(code, _)| *code == key).map(|&(_, action)| action)
            }
            Keys::Digits => Some(Action::Digit(key.as_char()?.to_digit(10)? as u8)),
        }
    }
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
const DECLINE: &[(KeyCode, Action)] = &[(Char('n'), Action::Decline), (Esc, Action::Decline)];
const PAGES: &[(KeyCode, Action)] = &[
    (PageDown, Action::Arrow(0, -10)),
    (PageUp, Action::Arrow(0, 10)),
    (Home, Action::Arrow(0, isize::MAX)),
    (End, Action::Arrow(0, -isize::MAX)),
];
const ENDS: &[(KeyCode, Action)] =
    &[(Home, Action::ShowPly(0)), (End, Action::ShowPly(usize::MAX))];

/// Where two bindings have a key, the first counts.
#[rustfmt::skip]
const BINDINGS: &[Binding] = {
    use Context::{Deleting, GameOver, Games, Help, Menu, Playing, Prompt, Resigning, Why};
    &[
        Binding { keys: Keys::Digits, ..bind(&[Menu], "1-3", "key-option", 0, &[]) },
        bind(&[Menu, Games, Help], "↑↓", "key-choose", 5, UP_DOWN),
        bind(&[Menu], "←→", "key-change", 4, ACROSS),
        bind(&[Menu, Help], "Enter", "key-confirm", 3, CONFIRM),
        bind(&[Menu], "c", "key-continue", 0, &[(Char('c'), Action::Pick(Row::Continue, 0))]),
        bind(&[Menu], "g", "key-games", 0, &[(Char('g'), Action::Pick(Row::Games, 0))]),

        bind(&[Playing], "←↑↓→", "key-move", 4, &ARROWS),
        bind(&[Playing], "Enter", "key-place", 6, CONFIRM),
        Binding { keys: Keys::Digits, ..bind(&[Playing], "1-9", "key-keypad", 0, &[]) },
        bind(&[Playing], ":", "key-prompt", 1, &[(Char(':'), Action::Prompt)]),

        bind(&[GameOver], "Enter", "key-again", 8, &[(Enter, Action::NewGame), (Char('n'), Action::NewGame)]),
        bind(&[GameOver], "+", "key-next-level", 6, &[(Char('+'), Action::NextLevel), (Char('='), Action::NextLevel)]),
        bind(&[GameOver], "←→", "key-step", 6, ACROSS),
        bind(&[GameOver], "Home End", "key-ends", 0, ENDS),
        bind(&[GameOver], "↑↓", "key-jump", 5, UP_DOWN),
        bind(&[GameOver], "p", "key-play-on", 3, &[(Char('p'), Action::PlayOn)]),

        bind(&[Playing, GameOver], "u", "key-undo", 3, &[(Char('u'), Action::Undo)]),
        bind(&[Playing], "r", "key-redo", 1, &[(Char('r'), Action::Redo)]),
        bind(&[Playing, GameOver], "w", "key-why", 8, &[(Char('w'), Action::Why)]),
        bind(&[Playing], "t", "key-tip", 5, &[(Char('t'), Action::Tip)]),
        bind(&[Playing], "v", "key-values", 3, &[(Char('v'), Action::Values)]),
        bind(&[GameOver], "t", "key-tip", 4, &[(Char('t'), Action::Tip)]),
        bind(&[GameOver], "v", "key-values", 4, &[(Char('v'), Action::Values)]),
        bind(&[Playing, GameOver], "#", "key-numbers", 1, &[(Char('#'), Action::Numbers)]),
        bind(&[Playing], "s", "key-sides", 1, &[(Char('s'), Action::ChangeSides)]),
        bind(&[Playing], "x", "key-resign", 1, &[(Char('x'), Action::Resign)]),
        bind(&[Playing], "n", "key-new", 2, &[(Char('n'), Action::NewGame)]),
        bind(&[Playing, GameOver], "m", "key-menu", 7, &[(Char('m'), Action::Menu)]),

        bind(&[Menu, Playing, GameOver], "b", "key-back", 0, &[(Char('b'), Action::Back)]),

        bind(&[Why], "←→", "key-line-step", 8, ACROSS),
        bind(&[Why], "Home End", "key-line-ends", 1, ENDS),
        bind(&[Why], "↑↓", "key-line-other", 7, UP_DOWN),
        bind(&[Why], "w", "key-line-close", 9, &[(Char('w'), Action::Close), (Esc, Action::Close), (Enter, Action::Close)]),

        bind(&[Resigning], "y", "key-resign", 9, &[(Char('y'), Action::Confirm)]),
        bind(&[Resigning], "n", "key-keep-playing", 9, DECLINE),

        bind(&[Games], "PgUp PgDn", "key-page", 0, PAGES),
        bind(&[Games], "Enter", "key-open", 7, CONFIRM),
        bind(&[Games], "d", "key-delete", 6, &[(Char('d'), Action::Delete), (Delete, Action::Delete)]),
        bind(&[Deleting], "y", "key-delete", 9, &[(Char('y'), Action::Confirm)]),
        bind(&[Deleting], "n", "key-keep", 9, DECLINE),

        bind(&[Prompt], "Enter", "key-submit", 9, &[(Enter, Action::Confirm)]),
        bind(&[Prompt], "Backspace", "key-erase", 0, &[(Backspace, Action::Erase)]),

        bind(&[Prompt, Games, Help], "Esc", "key-close", 9, &[(Esc, Action::Close)]),
        bind(&[Menu, Playing, GameOver, Prompt, Resigning, Why, Games, Deleting, Help], "?", "key-help", 8, &[(Char('?'), Action::Help)]),
        bind(&[Menu, Playing, GameOver, Resigning, Why, Games, Deleting, Help], "q", "key-quit", 5, &[(Char('q'), Action::Quit), (Esc, Action::Quit)]),
    ]
};

fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

/// What a key means in a context. Caps Lock makes no difference.
pub fn action(context: Context, key: KeyCode) -> Option<Action> {
    let letter = key.as_char();
    let key = letter.map_or(key, |letter| Char(letter.to_ascii_lowercase()));
    match bindings(context).find_map(|binding| binding.action(key)) {
        None if context == Context::Prompt => letter.map(Action::Type),
        action => action,
    }
}

impl App {
    pub const fn context(&self) -> Context {
        if self.help.is_some() { Context::Help } else { self.context_under_help() }
    }

    const fn context_under_help(&self) -> Context {
        match (&self.overlay, &self.screen) {
            (Some(Overlay::Prompt(_)), _) => Context::Prompt,
            (Some(Overlay::Why(_)), _) => Context::Why,
            (Some(Overlay::Resigning), _) => Context::Resigning,
            (Some(Overlay::Games(games)), _) if games.deleting => Context::Deleting,
            (Some(Overlay::Games(_)), _) => Context::Games,
            (None, Screen::Menu(_)) => Context::Menu,
            (None, Screen::Playing(_)) => Context::Playing,
            (None, Screen::GameOver(_)) => Context::GameOver,
        }
    }

    /// The keys for the footer.
    pub fn hints(&self) -> impl Iterator<Item = &'static Binding> {
        bindings(self.context()).filter(|binding| {
            binding.priority > 0 && self.offers(binding) && self.is_timely(binding)
        })
    }

    /// Whether a key is worth room in the footer just now. A review's keys and those for playing
    /// again would not fit together.
    fn is_timely(&self, binding: &Binding) -> bool {
        let Keys::Listed([(_, action), ..]) = binding.keys else { return true };
        match (action, &self.screen) {
            (Action::Why, _) => self.why().is_some(),
            (Action::NewGame | Action::NextLevel | Action::Undo, Screen::GameOver(over)) => {
                over.review.is_none()
            }
            (Action::Tip | Action::Values, Screen::GameOver(over)) => over.review.is_some(),
            _ => true,
        }
    }

    /// The keys for the help.
    pub fn help_lines(&self) -> Vec<&'static Binding> {
        bindings(self.context_under_help()).filter(|binding| self.offers(binding)).collect()
    }

    /// Whether a binding can do anything in this game.
    fn offers(&self, binding: &Binding) -> bool {
        match (&binding.keys, &self.screen) {
            (Keys::Digits, Screen::Playing(_)) => self.rules().size() == Rules::CLASSIC.size(),
            (Keys::Listed([(_, Action::ChangeSides), ..]), Screen::Playing(playing)) => {
                !playing.session.is_between_friends()
            }
            (Keys::Listed([(_, Action::NextLevel), ..]), Screen::GameOver(over)) => {
                over.next_level().is_some()
            }
            (Keys::Listed([(_, Action::Back), ..]), _) => self.can_go_back(),
            (Keys::Listed([(Up, _), ..]), _) if self.context() == Context::Why => {
                matches!(&self.overlay, Some(Overlay::Why(why)) if why.has_another())
            }
            _ => true,
        }
    }

    /// The help is also a menu of every key, so that a mouse can reach them all.
    pub(super) fn act_in_help(&mut self, action: Action) {
        let (lines, selected) = (self.help_lines(), self.help.unwrap_or_default());
        let moved = |down: isize| Some(selected.saturating_add_signed(down).min(lines.len() - 1));
        match action {
            Action::Help | Action::Close => self.help = None,
            Action::Arrow(_, up) => self.help = moved(-up),
            Action::Wheel(down) => self.help = moved(down),
            Action::Confirm => match lines.get(selected).and_then(|line| line.button()) {
                Some(key) => self.act_in_help(Action::FromHelp(key)),
                None => self.help = None,
            },
            Action::FromHelp(key) => {
                self.help = None;
                self.obey(Input::Key(key));
            }
            _ => {}
        }
    }
}
