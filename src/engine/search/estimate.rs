//! The search's estimate of a position.

use std::ops::{Add, Neg, Sub};

/// How good a position looks for the side to move. Never a proof: the search prunes by guesswork.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate(i16);

impl Estimate {
    /// An even position.
    pub const EVEN: Self = Self(0);
    /// Above every estimate.
    pub(super) const INFINITY: Self = Self(31_000);
    /// A win on the board at ply 0. Counting plies from the empty board makes an estimate the
    /// same wherever a search starts.
    const WIN: i16 = 30_000;
    /// The most that the network alone may claim.
    const HOPEFUL: i16 = 4_000;
    /// The estimate for odds of e to 1.
    const PER_LOG_ODDS: f32 = 200.0;

    /// A win that ends with so many stones on the board.
    pub(in crate::engine) const fn win_at(ply: usize) -> Self {
        Self(Self::WIN - ply as i16)
    }

    pub(super) fn from_log_odds(log_odds: f32) -> Self {
        Self(((log_odds * Self::PER_LOG_ODDS) as i16).clamp(-Self::HOPEFUL, Self::HOPEFUL))
    }

    /// Whether the search saw a forced win.
    pub const fn sees_win(self) -> bool {
        self.0 > 2 * Self::HOPEFUL
    }

    /// Whether the search saw a forced loss.
    pub const fn sees_loss(self) -> bool {
        self.0 < -2 * Self::HOPEFUL
    }

    /// The expected score, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        1.0 / (1.0 + libm::expf(-f32::from(self.0) / Self::PER_LOG_ODDS))
    }

    /// How many points it lies above another.
    pub(super) fn above(self, other: Self) -> f32 {
        f32::from(self.0) - f32::from(other.0)
    }

    pub(super) const fn to_bits(self) -> u16 {
        self.0.cast_unsigned()
    }

    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits.cast_signed())
    }
}

impl Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i16> for Estimate {
    type Output = Self;

    fn add(self, margin: i16) -> Self {
        Self(self.0.saturating_add(margin).clamp(-Self::INFINITY.0, Self::INFINITY.0))
    }
}

impl Sub<i16> for Estimate {
    type Output = Self;

    fn sub(self, margin: i16) -> Self {
        self + -margin
    }
}

/// The estimates that matter to a search: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Estimate,
    pub beta: Estimate,
}

impl Window {
    pub const FULL: Self =
        Self { alpha: Estimate(-Estimate::INFINITY.0), beta: Estimate::INFINITY };

    /// The window that only asks whether `alpha` can be beaten.
    pub fn scout(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    pub fn is_scout(self) -> bool {
        self.beta == self.alpha + 1
    }
}

impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
