//! The rules: set-ups, legality, turn order, judging, openings, variations, seats, clocks and the
//! random opponent.
//!
//! Pure: no I/O, system time or threads, and nothing imported from the rest of the crate but `text`.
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
mod clock;
mod judge;
mod level;
mod mark;
mod name;
mod outcome;
mod play;
mod random;
mod renju;
mod rule;
mod rules;
mod seat;
mod setup;
mod swap2;
mod tree;

pub use board::Board;
pub use cell::{Cell, ParseCellError};
pub use clock::{Clocks, ParseClockError, TimeControl};
pub use judge::{DIRECTIONS, judge, line_of, line_through};
pub use level::{Level, ParseLevelError};
pub use mark::Mark;
pub use name::{Name, Names, ParseNameError};
pub use outcome::{DrawBy, Outcome, WinBy};
pub use play::{Game, IllegalMove, Step};
pub use random::random_move;
pub use renju::{Forbidden, Foul, forbidden};
pub use rule::Rule;
pub use rules::{Rules, RulesError, Size};
pub use seat::{Player, Seat, Seats};
pub use setup::{Setup, SetupError};
pub use swap2::{Duty, Opening, Stage, Turn};
pub use tree::{NodeId, Tree, Walker};

#[cfg(test)]
mod rule_tests;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
