//! What the marks on a board decide. The engine is tested against this plain judge.

use std::iter::successors;

use super::{Board, Cell, DrawBy, Mark, Outcome, WinBy, forbidden};

/// The ways that a line can run, as steps right and up.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The winning line that `mark` has through `cell`, or would have by playing there: the whole run
/// from end to end, which may be longer than needed unless the rule is exact.
pub fn line_through(board: &Board, cell: Cell, mark: Mark) -> Option<Vec<Cell>> {
    let run = |step| {
        successors(Some(cell), move |&from| {
            let next = board.size().step(from, step)?;
            (board.get(next) == Some(mark)).then_some(next)
        })
    };
    let (win, is_exact) = (board.rules().win(), board.rules().rule().is_exact(mark));
    for (right, up) in DIRECTIONS {
        let (back, forth) = (run((-right, -up)), run((right, up)).skip(1));
        let length = back.clone().count() + forth.clone().count();
        if length == win || length > win && !is_exact {
            let mut line: Vec<_> = back.collect();
            line.reverse();
            line.extend(forth);
            return Some(line);
        }
    }
    None
}

/// A winning line of `mark`'s, anywhere on the board.
pub fn line_of(board: &Board, mark: Mark) -> Option<Vec<Cell>> {
    board.cells_of(mark).find_map(|cell| line_through(board, cell, mark))
}

/// The outcome that a board shows, or none while play can go on.
pub fn judge(board: &Board, to_move: Mark) -> Option<Outcome> {
    match Mark::BOTH.into_iter().find(|&mark| line_of(board, mark).is_some()) {
        Some(winner) => Some(Outcome::Win(winner, WinBy::Line)),
        None => draw(board, to_move),
    }
}

/// The outcome of `mark`'s move at `cell`, on a board that had no line before it.
pub(super) fn judge_move(board: &Board, cell: Cell, mark: Mark) -> Option<Outcome> {
    match line_through(board, cell, mark) {
        Some(_) => Some(Outcome::Win(mark, WinBy::Line)),
        None if mark == Mark::X && forbidden(board, cell).is_some() => {
            Some(Outcome::Win(Mark::O, WinBy::Foul))
        }
        None => draw(board, mark.other()),
    }
}

/// There is no passing, so a side with no legal move draws.
fn draw(board: &Board, to_move: Mark) -> Option<Outcome> {
    let is_stuck = if board.rules().rule().restricts(to_move) {
        board.empty_cells().all(|cell| forbidden(board, cell).is_some())
    } else {
        board.stones() == board.size().area()
    };
    is_stuck.then_some(Outcome::Draw(DrawBy::FullBoard))
}
