//! Who has won. The engine's incremental state is tested against this plain judge.

use std::iter::successors;

use super::{Board, Cell, Mark};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A side made a line.
    Win {
        /// Who made it.
        winner: Mark,
        /// The whole run from end to end, which may be longer than needed.
        line: Vec<Cell>,
    },
    /// The board is full and has no line.
    Draw,
}

impl Outcome {
    /// The side that won, if one did.
    pub const fn winner(&self) -> Option<Mark> {
        match self {
            Self::Win { winner, .. } => Some(*winner),
            Self::Draw => None,
        }
    }
}

/// The winning line that `mark` has through `cell`, or would have by playing there.
pub fn line_through(board: &Board, cell: Cell, mark: Mark) -> Option<Vec<Cell>> {
    let run = |step| {
        successors(Some(cell), move |&from| {
            let next = board.size().step(from, step)?;
            (board.get(next) == Some(mark)).then_some(next)
        })
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().find_map(|(right, up)| {
        let (back, forth) = (run((-right, -up)), run((right, up)).skip(1));
        (back.clone().count() + forth.clone().count() >= board.rules().win()).then(|| {
            let mut line: Vec<_> = back.collect();
            line.reverse();
            line.extend(forth);
            line
        })
    })
}

/// The outcome of a board, or none while play can go on.
pub fn judge(board: &Board) -> Option<Outcome> {
    let win = board.size().cells().find_map(|cell| win_at(board, cell));
    win.or_else(|| board.empty_cells().next().is_none().then_some(Outcome::Draw))
}

/// The win, if any, that the mark in `cell` is part of.
pub(super) fn win_at(board: &Board, cell: Cell) -> Option<Outcome> {
    let winner = board.get(cell)?;
    line_through(board, cell, winner).map(|line| Outcome::Win { winner, line })
}
