//! The two sides.

use std::fmt;

/// A side, and the mark that it places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Moves first.
    X,
    /// Moves second.
    O,
}

impl Mark {
    /// Both sides, in turn order.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The side to move once `moves` marks are on the board.
    pub const fn after(moves: usize) -> Self {
        Self::BOTH[moves % 2]
    }

    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// 0 for X and 1 for O, for arrays with an entry for each side.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}
