//! The Gomocup protocol, from both ends: [`serve`] plays for a manager, and a [`Rival`] is another
//! engine playing for us. Both follow the specification that comes with Piskvork.

mod client;
mod command;
mod error;
mod lines;
mod process;
mod rival_command;
mod rule_number;
mod server;
mod session;
mod stones;

pub use client::Rival;
pub use error::RivalError;
pub use rival_command::RivalCommand;
pub(crate) use server::serve;
pub(crate) use session::Brain;

use crate::game::{Cell, Size};

/// Exactly `N` numbers with commas between.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// Cells as the protocol writes them, with spaces between.
fn places(size: Size, cells: &[Cell]) -> String {
    let place = |&cell| {
        let (x, y) = size.place_from_top(cell);
        format!("{x},{y}")
    };
    cells.iter().map(place).collect::<Vec<_>>().join(" ")
}

/// A line's first word in capitals, and the rest.
fn keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

#[cfg(test)]
mod tests;
