//! What each key means where, and which keys are worth showing.

mod table;

use crossterm::event::KeyCode::{self, Char, Up};
use table::BINDINGS;

use super::{
    Action, App, Attempt, Field, Input, Overlay, Phase, Screen, Session, cursor::moved_selection,
};
use crate::game::{Duty, Player, Rules};

/// Where the keys go: a screen, or a box or a question over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Context {
    Menu,
    Playing,
    /// Playing, while the user is to answer an offer in Swap2.
    Sides,
    /// Playing, while a friend elsewhere waits for a yes or a no.
    Asked,
    GameOver,
    /// GameOver, while a friend elsewhere asks for a rematch.
    Challenged,
    Analysis,
    Editing,
    Puzzle,
    Solved,
    Prompt,
    /// Any other text field.
    Field,
    Resigning,
    Drawing,
    Friend,
    Connection,
    Why,
    Games,
    Collection,
    Opponent,
    Details,
    Deleting,
    Replacing,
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

fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

/// What a key means in a context. Caps Lock makes no difference.
pub fn action(context: Context, key: KeyCode) -> Option<Action> {
    let letter = key.as_char();
    let key = letter.map_or(key, |letter| Char(letter.to_ascii_lowercase()));
    match bindings(context).find_map(|binding| binding.action(key)) {
        None if matches!(context, Context::Prompt | Context::Field) => letter.map(Action::Type),
        action => action,
    }
}

impl App {
    pub fn context(&self) -> Context {
        if self.help.is_some() { Context::Help } else { self.context_under_help() }
    }

    fn context_under_help(&self) -> Context {
        match (&self.overlay, &self.analysis, &self.screen) {
            (Some(overlay), ..) => match overlay {
                Overlay::Field(Field::Moves, _) => Context::Prompt,
                Overlay::Field(..) => Context::Field,
                Overlay::Drawing => Context::Drawing,
                Overlay::Friend(_) => Context::Friend,
                Overlay::Connection => Context::Connection,
                Overlay::Why(_) => Context::Why,
                Overlay::Resigning => Context::Resigning,
                Overlay::Games(games) if games.deleting => Context::Deleting,
                Overlay::Games(_) => Context::Games,
                Overlay::Collection => Context::Collection,
                Overlay::Opponent(_) => Context::Opponent,
                Overlay::Details(_) => Context::Details,
                Overlay::Pruning => Context::Deleting,
                Overlay::Replacing(_) => Context::Replacing,
            },
            (None, Some(board), _) if board.editor.is_some() => Context::Editing,
            (None, Some(_), _) => Context::Analysis,
            (None, None, Screen::Menu(_)) => match &self.puzzles.attempt {
                Some(attempt) if attempt.phase == Phase::Solved => Context::Solved,
                Some(_) => Context::Puzzle,
                None => Context::Menu,
            },
            (None, None, Screen::Playing(playing)) => match playing.session.persons_duty() {
                _ if matches!(self.proposal(), Some((Player::Two, _))) => Context::Asked,
                Some(Duty::Choose { .. }) => Context::Sides,
                _ => Context::Playing,
            },
            (None, None, Screen::GameOver(_))
                if matches!(self.proposal(), Some((Player::Two, _))) =>
            {
                Context::Challenged
            }
            (None, None, Screen::GameOver(_)) => Context::GameOver,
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
        if let Some(board) = &self.analysis {
            let is_in_a_variation = board.main_line_plies() < board.ply();
            return match action {
                Action::Variation(_) => board.study().tree.has_variations(),
                Action::Promote | Action::Delete => is_in_a_variation,
                Action::Mistake(_) => board.mistakes().next().is_some(),
                _ => true,
            };
        }
        match (action, &self.screen) {
            (Action::Why, _) => self.why().is_some(),
            (Action::Confirm, _) if self.context() == Context::Puzzle => {
                !matches!(self.puzzles.attempt, Some(Attempt { phase: Phase::Missed(..), .. }))
            }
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
            _ if binding.contexts == [Context::Editing] => true,
            (Keys::Digits, _) if binding.contexts.contains(&Context::Playing) => {
                self.rules().size() == Rules::CLASSIC.size()
            }
            (Keys::Listed([(_, action), ..]), _)
                if let Some(is_offered) = self.offers_with_friend(*action) =>
            {
                is_offered
            }
            (Keys::Listed([(_, Action::Collection), ..]), _) => self.collection.is_some(),
            (Keys::Listed([(_, Action::ChangeSides), ..]), Screen::Playing(playing)) => {
                playing.session.has_computer()
            }
            (Keys::Listed([(_, Action::NextLevel), ..]), Screen::GameOver(over)) => {
                over.next_level().is_some()
            }
            (Keys::Listed([(_, Action::SkipCourse), ..]), _) => {
                self.puzzles.attempt.as_ref().is_some_and(|attempt| attempt.key.lesson().is_some())
            }
            (Keys::Listed([(_, Action::Back), ..]), _) => self.can_go_back(),
            (Keys::Listed([(Up, _), ..]), _) if self.context() == Context::Why => {
                matches!(&self.overlay, Some(Overlay::Why(why)) if why.has_another())
            }
            _ => true,
        }
    }

    /// None for an action that is the same whoever the opponent is.
    fn offers_with_friend(&self, action: Action) -> Option<bool> {
        let session = self.session().filter(|_| self.analysis.is_none());
        let is_remote = session.is_some_and(Session::is_remote);
        let is_over = session.is_some_and(|session| session.game().is_over());
        let host = self.link.as_ref().filter(|link| link.peer.is_host());
        let addresses = host.map_or(0, |link| link.invitations.len());
        Some(match action {
            Action::Confirm if self.context_under_help() == Context::Connection => addresses > 0,
            Action::OtherAddress => addresses > 1,
            Action::Connection => is_remote,
            Action::Draw => !session?.has_computer(),
            _ if !is_remote => return None,
            Action::Undo | Action::PlayOn => !is_over,
            Action::Tip | Action::Values | Action::Why | Action::Analysis | Action::NewGame => {
                is_over
            }
            Action::Redo => false,
            _ => return None,
        })
    }

    /// The help is also a menu of every key, so that a mouse can reach them all.
    pub(super) fn act_in_help(&mut self, action: Action) {
        let (lines, selected) = (self.help_lines(), self.help.unwrap_or_default());
        let moved = |down| Some(moved_selection(selected, down, lines.len()));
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
