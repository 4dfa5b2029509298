//! How a game ended, and why.

use super::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Mark, WinBy),
    Draw(DrawBy),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinBy {
    Line,
    /// X made a forbidden move.
    Foul,
    Resignation,
    Time,
    /// A record names the winner, and gives no reason that we know.
    Award,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawBy {
    /// The side to move has no cell that it may play.
    FullBoard,
    Agreement,
}

impl Outcome {
    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(winner, _) => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// Whether the marks alone show it. After any other outcome the position could be played on.
    pub const fn is_on_the_board(self) -> bool {
        matches!(self, Self::Win(_, WinBy::Line | WinBy::Foul) | Self::Draw(DrawBy::FullBoard))
    }
}
