//! The search's estimate of a position.

use std::ops::{Add, Neg, Sub};

/// How good a position looks for the side to move. Never a proof: the search prunes by guesswork.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate(i16);

impl Estimate {
    pub(crate) const EVEN: Self = Self(0);
    /// As bad as a position can look with no loss in sight.
    pub(crate) const HOPELESS: Self = Self(-Self::MAX_STATIC);
    /// Above every estimate.
    pub(super) const INFINITY: Self = Self(31_000);
    /// A win is this, less the stones on the board when it ends. Counting stones, and not plies
    /// from the root, makes an estimate the same wherever a search starts.
    const WIN: i16 = 30_000;
    /// The most that a static evaluation may claim.
    const MAX_STATIC: i16 = 4_000;
    /// The estimate for odds of e to 1.
    const PER_LOG_ODDS: f32 = 200.0;

    /// A win that ends with so many stones on the board.
    #[inline]
    pub(super) const fn win_at(stones: usize) -> Self {
        Self(Self::WIN - stones as i16)
    }

    #[inline]
    pub(super) fn from_log_odds(log_odds: f32, correction: f32) -> Self {
        Self(
            ((log_odds * Self::PER_LOG_ODDS + correction) as i16)
                .clamp(-Self::MAX_STATIC, Self::MAX_STATIC),
        )
    }

    /// Whether the search saw a forced win.
    #[inline]
    pub const fn sees_win(self) -> bool {
        self.0 > 2 * Self::MAX_STATIC
    }

    /// Whether the search saw a forced loss.
    #[inline]
    pub const fn sees_loss(self) -> bool {
        self.0 < -2 * Self::MAX_STATIC
    }

    #[inline]
    pub(super) const fn sees_the_end(self) -> bool {
        self.sees_win() || self.sees_loss()
    }

    /// The expected score, from 0 for a loss to 1 for a win.
    pub fn chance(self) -> f32 {
        1.0 / (1.0 + (-f32::from(self.0) / Self::PER_LOG_ODDS).exp())
    }

    /// The estimate in its own points, 200 of which are odds of e to 1.
    pub fn points(self) -> i16 {
        self.0.clamp(-Self::MAX_STATIC, Self::MAX_STATIC)
    }

    /// How many points it lies above another.
    #[inline]
    pub(super) fn above(self, other: Self) -> f32 {
        f32::from(self.0) - f32::from(other.0)
    }

    #[inline]
    pub(super) const fn to_bits(self) -> u16 {
        self.0.cast_unsigned()
    }

    #[inline]
    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits.cast_signed())
    }
}

impl Neg for Estimate {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i16> for Estimate {
    type Output = Self;

    #[inline]
    fn add(self, margin: i16) -> Self {
        Self(self.0.saturating_add(margin).clamp(-Self::INFINITY.0, Self::INFINITY.0))
    }
}

impl Sub<i16> for Estimate {
    type Output = Self;

    #[inline]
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

    /// The null window, which only asks whether `alpha` can be beaten.
    #[inline]
    pub fn null(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
