//! The one table of keys. It drives the input, the footer's buttons and the help.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp,
    Right, Tab, Up,
};
use strum::VariantArray;

use super::{Binding, Context, Keys};
use crate::{
    app::{Action, Row},
    game::Mark,
};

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

const YES: &[(KeyCode, Action)] = &[(Char('y'), Action::Confirm)];
const DELETE: &[(KeyCode, Action)] = &[(Char('d'), Action::Delete), (Delete, Action::Delete)];
const LIFT: Action = Action::Put(None);

/// Where two bindings have a key, the first counts.
#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Context::{
        Analysis, Asked, Challenged, Collection, Connection, Deleting, Details, Drawing, Editing, Field, Friend,
        GameOver, Games, Help, Menu,
        Opponent, Playing, Prompt, Puzzle, Replacing, Resigning, Sides, Solved, Why,
    };
    const BOARDS: &[Context] = &[Playing, Sides, GameOver, Analysis, Puzzle, Solved];
    &[
        Binding { keys: Keys::Digits, ..bind(&[Menu], "1-3", "key-option", 0, &[]) },
        bind(&[Menu, Games, Collection, Friend, Help], "↑↓", "key-choose", 5, UP_DOWN),
        bind(&[Menu], "←→", "key-change", 4, ACROSS),
        bind(&[Sides, Opponent], "←→", "key-pick", 7, ACROSS),
        bind(&[Menu, Sides, Friend, Help], "Enter", "key-confirm", 3, CONFIRM),
        Binding { keys: Keys::Digits, ..bind(&[Sides], "1-3", "key-side", 0, &[]) },
        Binding { keys: Keys::Digits, ..bind(&[Friend], "1-2", "key-side", 0, &[]) },
        bind(&[Opponent], "Enter", "key-start", 8, CONFIRM),
        bind(&[Menu], "c", "key-continue", 0, &[(Char('c'), Action::Pick(Row::Continue, 0))]),
        bind(&[Menu], "p", "key-puzzles", 0, &[(Char('p'), Action::Pick(Row::Puzzles, 0))]),
        bind(&[Menu], "f", "key-friend", 0, &[(Char('f'), Action::Pick(Row::Friend, 0))]),
        bind(&[Menu], "g", "key-games", 0, &[(Char('g'), Action::Pick(Row::Games, 0))]),

        bind(&[Asked], "y", "key-agree", 9, &[(Char('y'), Action::Agree)]),
        bind(&[Challenged], "y", "key-agree", 9, &[(Char('y'), Action::Agree), (Enter, Action::Agree)]),
        bind(&[Asked, Challenged], "n", "key-refuse", 9, &[(Char('n'), Action::Decline)]),
        bind(&[Playing, Asked, Puzzle], "←↑↓→", "key-move", 4, &ARROWS),
        bind(&[Analysis, Editing], "←↑↓→", "key-move", 0, &ARROWS),
        bind(&[Playing, Asked, Puzzle], "Enter", "key-place", 6, CONFIRM),
        bind(&[Analysis], "Enter", "key-place", 4, CONFIRM),
        Binding { keys: Keys::Digits, ..bind(&[Playing, Asked, Analysis, Puzzle], "1-9", "key-keypad", 0, &[]) },
        bind(&[Playing], ":", "key-prompt", 1, &[(Char(':'), Action::Prompt)]),
        bind(&[Analysis], ":", "key-import", 1, &[(Char(':'), Action::Prompt)]),

        bind(&[GameOver], "Enter", "key-again", 8, &[(Enter, Action::NewGame), (Char('n'), Action::NewGame)]),
        bind(&[GameOver], "+", "key-next-level", 6, &[(Char('+'), Action::NextLevel), (Char('='), Action::NextLevel)]),
        bind(&[GameOver, Challenged], "←→", "key-step", 6, ACROSS),
        bind(&[GameOver], "Home End", "key-ends", 0, ENDS),
        bind(&[GameOver, Challenged], "↑↓", "key-jump", 5, UP_DOWN),
        bind(&[GameOver], "p", "key-play-on", 3, &[(Char('p'), Action::PlayOn)]),

        bind(&[Analysis], "u", "key-walk-back", 7, &[(Char('u'), Action::Undo)]),
        bind(&[Analysis], "r", "key-walk-on", 7, &[(Char('r'), Action::Redo)]),
        bind(&[Analysis], "Home End", "key-line-ends", 0, ENDS),
        bind(&[Analysis], "Tab", "key-variation", 6, &[(Tab, Action::Variation(1)), (BackTab, Action::Variation(-1))]),
        bind(&[Analysis], "+", "key-promote", 3, &[(Char('+'), Action::Promote), (Char('='), Action::Promote)]),
        bind(&[Analysis], "d", "key-prune", 3, DELETE),
        bind(&[Analysis], "[ ]", "key-mistakes", 2, &[(Char('['), Action::Mistake(-1)), (Char(']'), Action::Mistake(1))]),
        bind(&[Analysis], "e", "key-edit", 5, &[(Char('e'), Action::Edit)]),
        bind(&[Analysis], "s", "key-engine", 2, &[(Char('s'), Action::Engine)]),
        bind(&[Analysis], "p", "key-play-on", 4, &[(Char('p'), Action::PlayOn)]),
        bind(&[Analysis], "i", "key-details", 1, &[(Char('i'), Action::Details)]),
        bind(&[Analysis], "w", "key-lines", 2, &[(Char('w'), Action::Why)]),
        bind(&[Analysis], "t", "key-tip", 1, &[(Char('t'), Action::Tip)]),
        bind(&[Analysis], "v", "key-values", 1, &[(Char('v'), Action::Values)]),

        bind(&[Asked, Puzzle], ":", "key-cell", 0, &[(Char(':'), Action::Prompt)]),
        bind(&[Puzzle], "t", "key-hint", 9, &[(Char('t'), Action::Tip)]),
        bind(&[Puzzle], "u", "key-try-again", 0, &[(Char('u'), Action::Undo)]),
        bind(&[Puzzle], "w", "key-refutation", 6, &[(Char('w'), Action::Why)]),
        bind(&[Puzzle], "n", "key-pass", 5, &[(Char('n'), Action::NewGame)]),
        bind(&[Solved], "Enter", "key-next", 9, &[(Enter, Action::NewGame), (Char('n'), Action::NewGame)]),
        bind(&[Puzzle, Solved], "d", "key-daily", 3, &[(Char('d'), Action::Daily)]),
        bind(&[Puzzle, Solved], "s", "key-skip", 1, &[(Char('s'), Action::SkipCourse)]),
        bind(&[Puzzle], "a", "key-give-up", 0, &[(Char('a'), Action::Analysis)]),

        bind(&[Editing], "Enter", "key-cycle", 7, CONFIRM),
        bind(&[Editing], "x", "key-put-x", 2, &[(Char('x'), Action::Put(Some(Mark::X)))]),
        bind(&[Editing], "o", "key-put-o", 2, &[(Char('o'), Action::Put(Some(Mark::O)))]),
        bind(&[Editing], "d", "key-lift", 2, &[(Char('d'), LIFT), (Delete, LIFT), (Backspace, LIFT)]),
        bind(&[Editing], "Tab", "key-turn", 6, &[(Tab, Action::ChangeSides), (Char('s'), Action::ChangeSides)]),
        bind(&[Editing], "n", "key-clear", 4, &[(Char('n'), Action::NewGame)]),
        bind(&[Editing], "e", "key-done", 9, &[(Char('e'), Action::Edit)]),
        bind(&[Editing], "Esc", "key-cancel", 6, &[(Esc, Action::Decline)]),

        bind(&[Playing, Sides, GameOver], "u", "key-undo", 3, &[(Char('u'), Action::Undo)]),
        bind(&[Playing], "r", "key-redo", 1, &[(Char('r'), Action::Redo)]),
        bind(&[Playing, GameOver], "w", "key-why", 8, &[(Char('w'), Action::Why)]),
        bind(&[Playing, Sides], "t", "key-tip", 5, &[(Char('t'), Action::Tip)]),
        bind(&[Playing], "v", "key-values", 3, &[(Char('v'), Action::Values)]),
        bind(&[GameOver], "t", "key-tip", 4, &[(Char('t'), Action::Tip)]),
        bind(&[GameOver], "v", "key-values", 4, &[(Char('v'), Action::Values)]),
        bind(&[Menu], "a", "key-analysis", 0, &[(Char('a'), Action::Analysis)]),
        bind(&[Playing, Sides], "a", "key-analysis", 1, &[(Char('a'), Action::Analysis)]),
        bind(&[GameOver, Solved], "a", "key-analysis", 4, &[(Char('a'), Action::Analysis)]),
        bind(&[Analysis], "a", "key-leave", 8, &[(Char('a'), Action::Analysis)]),
        bind(BOARDS, "#", "key-numbers", 1, &[(Char('#'), Action::Numbers)]),
        bind(BOARDS, "y", "key-copy", 1, &[(Char('y'), Action::Copy)]),
        bind(&[Playing, Sides, GameOver, Analysis], "f", "key-export", 1, &[(Char('f'), Action::Export)]),
        bind(&[Playing], "s", "key-sides", 1, &[(Char('s'), Action::ChangeSides)]),
        bind(&[Playing, Asked], "d", "key-draw", 2, &[(Char('d'), Action::Draw)]),
        bind(&[Playing, Sides, Asked, GameOver, Challenged], "i", "key-connection", 0, &[(Char('i'), Action::Connection)]),
        bind(&[Playing, Asked], "x", "key-resign", 1, &[(Char('x'), Action::Resign)]),
        bind(&[Playing, Sides], "n", "key-new", 2, &[(Char('n'), Action::NewGame)]),
        bind(&[Analysis], "n", "key-new-board", 1, &[(Char('n'), Action::NewGame)]),
        bind(&[Playing, Sides, Asked, GameOver, Challenged, Puzzle, Solved], "m", "key-menu", 7, &[(Char('m'), Action::Menu)]),
        bind(&[Analysis], "m", "key-menu", 1, &[(Char('m'), Action::Menu)]),

        bind(&[Menu, Playing, GameOver], "b", "key-back", 0, &[(Char('b'), Action::Back)]),
        bind(&[Menu, Playing, GameOver, Analysis], "o", "key-collection", 5, &[(Char('o'), Action::Collection)]),

        bind(&[Why], "←→", "key-line-step", 8, ACROSS),
        bind(&[Why], "Home End", "key-line-ends", 1, ENDS),
        bind(&[Why], "↑↓", "key-line-other", 7, UP_DOWN),
        bind(&[Why], "w", "key-line-close", 9, &[(Char('w'), Action::Close), (Esc, Action::Close), (Enter, Action::Close)]),

        bind(&[Resigning], "y", "key-resign", 9, YES),
        bind(&[Drawing], "y", "key-agree", 9, YES),
        bind(&[Resigning, Drawing], "n", "key-keep-playing", 9, DECLINE),

        bind(&[Connection], "y", "key-copy-invitation", 9, YES),
        bind(&[Connection], "Tab", "key-address", 7, &[(Tab, Action::OtherAddress)]),

        bind(&[Games, Collection], "PgUp PgDn", "key-page", 0, PAGES),
        bind(&[Games, Collection], "Enter", "key-open", 7, CONFIRM),
        bind(&[Games], "d", "key-delete", 6, DELETE),
        bind(&[Deleting], "y", "key-delete", 9, YES),
        bind(&[Replacing], "y", "key-replace", 9, YES),
        bind(&[Deleting, Replacing], "n", "key-keep", 9, DECLINE),

        bind(&[Details], "↑↓", "key-scroll", 5, UP_DOWN),
        bind(&[Details], "Esc", "key-close", 9, &[(Esc, Action::Close), (Char('i'), Action::Close), (Enter, Action::Close)]),

        bind(&[Prompt], "Enter", "key-submit", 9, &[(Enter, Action::Confirm)]),
        bind(&[Field], "Enter", "key-enter", 9, &[(Enter, Action::Confirm)]),
        bind(&[Prompt, Field], "Backspace", "key-erase", 0, &[(Backspace, Action::Erase)]),

        bind(&[Prompt, Field, Games, Collection, Opponent, Friend, Connection, Help], "Esc", "key-close", 9, &[(Esc, Action::Close)]),
        bind(Context::VARIANTS, "?", "key-help", 8, &[(Char('?'), Action::Help)]),
        bind(
            &[Menu, Playing, Sides, Asked, GameOver, Challenged, Analysis, Editing, Puzzle, Solved, Resigning, Drawing, Friend, Connection, Why, Games, Collection, Opponent, Details, Deleting, Replacing, Help],
            "q", "key-quit", 5, &[(Char('q'), Action::Quit), (Esc, Action::Quit)],
        ),
    ]
};
