//! What the marks on a board decide. The engine is tested against this plain judge.

use std::iter::successors;

use super::{Board, Cell, DrawBy, Mark, Outcome, WinBy};

/// The ways that a line can run, as steps right and up.
pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The winning line that `mark` has through `cell`, or would have by playing there: the whole run
/// from end to end, which may be longer than needed.
pub fn line_through(board: &Board, cell: Cell, mark: Mark) -> Option<Vec<Cell>> {
    let run = |step| {
        successors(Some(cell), move |&from| {
            let next = board.size().step(from, step)?;
            (board.get(next) == Some(mark)).then_some(next)
        })
    };
    for (right, up) in DIRECTIONS {
        let (back, forth) = (run((-right, -up)), run((right, up)).skip(1));
        if back.clone().count() + forth.clone().count() >= board.rules().win() {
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
pub fn judge(board: &Board) -> Option<Outcome> {
    match Mark::BOTH.into_iter().find(|&mark| line_of(board, mark).is_some()) {
        Some(winner) => Some(Outcome::Win(winner, WinBy::Line)),
        None => draw(board),
    }
}

/// As [`judge`], for a board that had no line before `mark` played at `cell`.
pub(super) fn judge_move(board: &Board, cell: Cell, mark: Mark) -> Option<Outcome> {
    match line_through(board, cell, mark) {
        Some(_) => Some(Outcome::Win(mark, WinBy::Line)),
        None => draw(board),
    }
}

fn draw(board: &Board) -> Option<Outcome> {
    (board.stones() == board.size().area()).then_some(Outcome::Draw(DrawBy::FullBoard))
}
