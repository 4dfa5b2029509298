//! What can lie over a screen and take its keys.

use super::{FriendChoice, Games, Why};
use crate::game::Seat;

/// What is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A cell, moves or a position.
    Moves,
    FileName,
    Names,
    Invitation,
}

/// A box, a question or a text field.
#[derive(Debug)]
pub enum Overlay {
    Field(Field, String),
    Games(Games),
    Resigning,
    /// Whether the other player at this keyboard agrees a draw.
    Drawing,
    /// A line that is played out on the board.
    Why(Why),
    /// The games of a file that holds several.
    Collection,
    /// Whether to replace the file of this name.
    Replacing(String),
    /// Whether to delete moves from the analysis board.
    Pruning,
    /// Whom to play on against.
    Opponent(Seat),
    /// A record's heading and a comment, at this page.
    Details(isize),
    /// Whether to host or to join.
    Friend(FriendChoice),
    /// The invitation, and how the connection stands.
    Connection,
}
