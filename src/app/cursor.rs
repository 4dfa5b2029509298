//! Where the cursor of a board starts and goes, and the selection of a list.

use crate::game::{Cell, Game, Rules, Size};

pub fn first_cursor(game: &Game) -> Cell {
    game.moves().last().copied().unwrap_or(game.rules().size().centre())
}

/// It stays where it is at the edge of the board.
pub fn moved_cursor(size: Size, cursor: Cell, right: isize, up: isize) -> Cell {
    size.step(cursor, (right, up)).unwrap_or(cursor)
}

/// The cell of a digit on a number pad, on the one board that has nine.
pub fn keypad(size: Size, digit: u8) -> Option<Cell> {
    let index = usize::from(digit).checked_sub(1)?;
    if size == Rules::CLASSIC.size() { size.cells().nth(index) } else { None }
}

/// The line `step` places on among `lines`, stopping at either end.
pub fn moved_selection(selected: usize, step: isize, lines: usize) -> usize {
    selected.saturating_add_signed(step).min(lines - 1)
}

/// The choice `step` places on from `current`, wrapping round.
pub fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, step: isize) -> T {
    let index = choices.iter().position(|&choice| choice == current).unwrap_or(0);
    choices[(index as isize + step).rem_euclid(choices.len() as isize) as usize]
}
