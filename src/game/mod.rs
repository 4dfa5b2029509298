//! The rules: legality, turn order, judging and the random opponent.
//!
//! Pure: no I/O, clock or threads, and nothing imported from the rest of the crate.

mod board;
mod cell;
mod judge;
mod mark;
mod play;
mod random;
mod rules;

pub use board::Board;
pub use cell::{Cell, ParseCellError};
pub use judge::{Outcome, judge, line_through};
pub use mark::Mark;
pub use play::{Game, IllegalMove, by_turns};
pub use random::random_move;
pub use rules::{Rules, RulesError, Size};

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
