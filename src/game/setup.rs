//! The position that a game starts from.

use super::{Board, Mark, Rules, line_of};

/// Any marks, and the side to move. Unchecked until [`Game::from_setup`](super::Game::from_setup).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub to_move: Mark,
}

/// Why no game can stand so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("both sides have a winning line")]
    TwoWinners,
    #[error("{0} has a winning line, so it cannot be {0}'s move")]
    WinnerToMove(Mark),
}

impl Setup {
    /// The usual start: no marks, and X to move.
    pub fn empty(rules: Rules) -> Self {
        Self { board: Board::new(rules), to_move: Mark::X }
    }

    pub fn is_usual(&self) -> bool {
        self.board.stones() == 0 && self.to_move == Mark::X
    }

    /// Any counts of marks are allowed, since books and handicap games have them.
    pub(super) fn check(&self) -> Result<(), SetupError> {
        let has_line = |mark| line_of(&self.board, mark).is_some();
        match (has_line(self.to_move), has_line(self.to_move.other())) {
            (true, true) => Err(SetupError::TwoWinners),
            (true, false) => Err(SetupError::WinnerToMove(self.to_move)),
            (false, _) => Ok(()),
        }
    }
}
