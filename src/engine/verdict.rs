//! What the engine knows about a position. A proof and an estimate are different types, so that
//! one cannot be shown as the other.

use std::cmp::Ordering;

use super::{position::Point, search::Estimate};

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
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win(_))
    }

    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss(_))
    }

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
    pub(super) fn preference(self) -> impl Ord {
        let speed = match self {
            Self::Win(plies) => -i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::from(plies),
        };
        (self.result(), speed)
    }

    /// The result without its length: greater for a win, less for a loss.
    pub(super) const fn result(self) -> Ordering {
        match self {
            Self::Win(_) => Ordering::Greater,
            Self::Draw => Ordering::Equal,
            Self::Loss(_) => Ordering::Less,
        }
    }
}

/// A proof, and a move that keeps it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solution {
    pub proof: Proof,
    pub point: Point,
}

/// A proof if there is one, else an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved(Proof),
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

    pub const fn proof(self) -> Option<Proof> {
        match self {
            Self::Proved(proof) => Some(proof),
            Self::Estimated(_) => None,
        }
    }

    /// The verdict on a position, from that on its best known move. That this move draws or loses
    /// does not prove that every move does.
    pub(super) const fn as_estimate(self) -> Self {
        match self {
            Self::Proved(Proof::Draw) => Self::Estimated(Estimate::EVEN),
            Self::Proved(Proof::Loss(_)) => Self::Estimated(Estimate::HOPELESS),
            Self::Proved(Proof::Win(_)) | Self::Estimated(_) => self,
        }
    }

    /// Whether a player would prefer it.
    pub(super) fn beats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Proved(own), Self::Proved(other)) => own.preference() > other.preference(),
            // The highest and lowest estimates round to a proof's chance.
            (Self::Proved(Proof::Win(_)), _) | (_, Self::Proved(Proof::Loss(_))) => true,
            _ => self.chance() > other.chance(),
        }
    }

    /// Whether a win is proved.
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Proved(Proof::Win(_)))
    }

    /// The expected score, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        match self {
            Self::Proved(Proof::Win(_)) => 1.0,
            Self::Proved(Proof::Draw) => 0.5,
            Self::Proved(Proof::Loss(_)) => 0.0,
            Self::Estimated(estimate) => estimate.chance(),
        }
    }
}
