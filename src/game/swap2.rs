//! Swap2: one player offers a position, and the other picks a side.
//!
//! 1. The opener places three stones: X, O, X.
//! 2. The responder takes X, or takes O, or adds an O and an X.
//! 3. In that last case the opener takes X or O.
//!
//! O then moves. Until the sides are chosen, the opener holds X's seat and the responder O's.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{Cell, Mark};

/// How a game begins.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Opening {
    /// X plays anywhere.
    #[default]
    Free,
    Swap2,
}

/// How far the choice of sides has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// The offer has, or will have, three stones.
    Three,
    /// The responder has chosen to make it five.
    Five,
    Settled,
}

/// What must be done next, before ordinary play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Place so many more stones.
    Place(usize),
    Choose {
        may_add_two: bool,
    },
}

/// All that a player does before the other acts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// An ordinary move. In answer to an offer, it takes O.
    Move(Cell),
    /// The stones of an offer, or the two that are added to one.
    Offer(Vec<Cell>),
    TakeX,
}

impl Turn {
    /// The stones that it places.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Move(cell) => std::slice::from_ref(cell),
            Self::Offer(cells) => cells,
            Self::TakeX => &[],
        }
    }
}

impl Stage {
    /// The stones in the offer; none once the sides are chosen.
    pub const fn stones(self) -> Option<usize> {
        match self {
            Self::Three => Some(3),
            Self::Five => Some(5),
            Self::Settled => None,
        }
    }

    /// With so many stones placed: the seat that is to act, and what it must do.
    pub(super) fn duty(self, placed: usize) -> Option<(Mark, Duty)> {
        let offerer = if self == Self::Three { Mark::X } else { Mark::O };
        Some(match self.stones()?.checked_sub(placed)? {
            0 => (offerer.other(), Duty::Choose { may_add_two: self == Self::Three }),
            left => (offerer, Duty::Place(left)),
        })
    }
}
