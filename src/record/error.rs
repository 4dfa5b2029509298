//! Why a record is refused. Any text from the record is cut short and safe to show.

use super::sgf_syntax::DEEPEST;
use crate::game::{IllegalMove, Mark, ParseCellError, RulesError};

/// What is wrong with one move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    /// The text names no cell of the board.
    #[error("{0} {1}")]
    Unreadable(String, ParseCellError),
    /// The rules refuse it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The record has a side pass, or move twice.
    #[error("it is {0}'s turn, and no side may pass")]
    OutOfTurn(Mark),
}

/// A move that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {fault}")]
pub struct BadMove {
    /// Counted from 1.
    pub number: usize,
    /// Why not.
    pub fault: MoveFault,
}

/// Why a record is refused.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is past the limit of size.
    #[error("it is larger than 1 MiB")]
    TooLarge,
    /// It is past the limit of nesting.
    #[error("its variations are nested more than {DEEPEST} deep")]
    TooDeep,
    /// It holds nothing.
    #[error("it is empty")]
    Empty,
    /// It stops in the middle.
    #[error("the SGF is cut short")]
    Truncated,
    /// It breaks SGF's grammar.
    #[error("the SGF is damaged at \"{0}\"")]
    Syntax(String),
    /// It is a collection.
    #[error("it holds more than one game; put each in a file of its own")]
    SeveralGames,
    /// A property has a value that makes no sense.
    #[error("{0}[{1}] is not understood")]
    Property(&'static str, String),
    /// A later version of this program wrote it.
    #[error("it is in format {0}, from a newer version of tictactoe")]
    Newer(u32),
    /// It is a game of something else.
    #[error("it names the rule \"{0}\", which this game does not play")]
    OtherRule(String),
    /// Neither it nor the user gives a size.
    #[error("it gives no board size; add one, such as --size 15")]
    NoSize,
    /// The user's flag and the record disagree.
    #[error("{flag} {given} contradicts the record, which says {found}")]
    Contradiction {
        /// The flag's name.
        flag: &'static str,
        /// Its value.
        given: String,
        /// The record's.
        found: String,
    },
    /// No such board can be played.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The set-up stones of X and of O cannot have been placed in turn.
    #[error("{0} black and {1} white set-up stones cannot arise by turns, black first")]
    SetUpCounts(usize, usize),
    /// Stones are added or removed once play has begun.
    #[error("it sets up or removes stones in the middle of the game")]
    LateSetUp,
    /// A move cannot be played.
    #[error(transparent)]
    Move(#[from] BadMove),
}
