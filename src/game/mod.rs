//! The rules: set-ups, legality, turn order, judging, seats and the random opponent.
//!
//! Pure: no I/O, clock or threads, and nothing imported from the rest of the crate.
//!
//! ```
//! use tictactoe::game::{Game, Mark, Outcome, Rules, WinBy};
//!
//! let mut game = Game::new(Rules::CLASSIC);
//! for name in ["a1", "a2", "b2", "c2", "c3"] {
//!     game.play(name.parse()?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Mark::X, WinBy::Line)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
mod judge;
mod mark;
mod outcome;
mod play;
mod random;
mod rules;
mod seat;
mod setup;

pub use board::Board;
pub use cell::{Cell, ParseCellError};
pub use judge::{DIRECTIONS, judge, line_of, line_through};
pub use mark::Mark;
pub use outcome::{DrawBy, Outcome, WinBy};
pub use play::{Game, IllegalMove, Step};
pub use random::random_move;
pub use rules::{Rules, RulesError, Size};
pub use seat::{Level, Player, Seat, Seats};
pub use setup::{Setup, SetupError};

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
