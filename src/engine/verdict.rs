//! What the engine knows about a position. A proof and an estimate are different types, so that
//! one cannot be shown as the other.

use std::cmp::Ordering;

use super::search::Estimate;

/// A result that holds against every legal reply, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// A win that ends within so many plies.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// A loss that ends within so many plies.
    Loss(u16),
}

impl Proof {
    /// The proof for the side that has just moved, counting that move.
    pub const fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// How many moves, by both sides, a win or a loss takes at most.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// How many of the winner's own moves it takes at most; 0 for a draw.
    pub fn moves(self) -> usize {
        self.plies().map_or(0, |plies| plies.div_ceil(2).into())
    }

    /// Orders proofs as a player would: a quick win first, and a quick loss last.
    pub fn merit(self) -> impl Ord {
        (self.result(), -i32::from(self.result() as i8) * i32::from(self.plies().unwrap_or(0)))
    }

    /// The result without its length: greater for a win, less for a loss.
    pub const fn result(self) -> Ordering {
        match self {
            Self::Win(_) => Ordering::Greater,
            Self::Draw => Ordering::Equal,
            Self::Loss(_) => Ordering::Less,
        }
    }
}

/// A proof if there is one, else an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Certain.
    Proved(Proof),
    /// The search's guess.
    Estimated(Estimate),
}

impl Verdict {
    /// The verdict for the side that has just moved.
    pub fn before_move(self) -> Self {
        match self {
            Self::Proved(proof) => Self::Proved(proof.before_move()),
            Self::Estimated(estimate) => Self::Estimated(-estimate),
        }
    }

    /// The proof, if there is one.
    pub const fn proof(self) -> Option<Proof> {
        match self {
            Self::Proved(proof) => Some(proof),
            Self::Estimated(_) => None,
        }
    }

    /// The expected score, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        match self {
            Self::Proved(proof) => 0.5 + 0.5 * f32::from(proof.result() as i8),
            Self::Estimated(estimate) => estimate.chance(),
        }
    }
}
