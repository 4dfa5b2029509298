//! One position while its moves are tried: what is known so far, and how deeply to look next.

use super::{
    estimate::{Estimate, Window},
    table::Bound,
    tuning,
};
use crate::engine::position::{Point, Threat};

pub struct Node {
    pub window: Window,
    pub depth: f32,
    /// The best so far.
    pub estimate: Estimate,
    /// The move that has raised the window, if one has.
    pub best: Option<Point>,
    /// Whether the opponent threatens a fork.
    pub defending: bool,
    /// How far the position seems to stand above the window.
    lead: f32,
    tried: u32,
}

impl Node {
    pub fn new(window: Window, depth: f32, defending: bool) -> Self {
        Self {
            window,
            depth,
            estimate: -Estimate::INFINITY,
            best: None,
            defending,
            lead: 0.0,
            tried: 0,
        }
    }

    /// Takes account of how the position looks before any move is tried.
    pub fn expect(&mut self, outlook: Estimate) {
        self.lead =
            outlook.above(self.window.alpha).clamp(-tuning::GREATEST_LEAD, tuning::GREATEST_LEAD);
    }

    pub const fn is_untried(&self) -> bool {
        self.tried == 0
    }

    pub fn is_refuted(&self) -> bool {
        self.estimate >= self.window.beta
    }

    /// The depth left after a move that makes this threat. Forcing moves have few replies, so they
    /// come cheap.
    pub fn depth_after(&self, threat: Threat) -> f32 {
        let cost = match (self.defending, threat >= Threat::Four) {
            (false, false) => 1.0,
            (false, true) => tuning::FOUR_COST,
            (true, false) => tuning::DEFENCE_COST,
            (true, true) => tuning::DELAY_COST,
        };
        self.depth - cost
    }

    /// How much less deeply to look at the next move, which trails the most promising by `lag`.
    pub fn reduction(&self, lag: f32) -> f32 {
        let rank = rough_log2(self.tried as f32 + 1.0) * rough_log2(self.depth.max(0.0) + 1.0);
        let sum = lag * tuning::REDUCTION_BY_PROMISE
            + rank * tuning::REDUCTION_BY_RANK
            + self.lead * tuning::REDUCTION_BY_LEAD;
        sum.max(0.0)
    }

    /// Whether a move so reduced is not worth a look. A defender who is losing tries everything.
    pub fn skips(&self, reduction: f32) -> bool {
        let losing = self.estimate.sees_loss();
        let margin = if losing { tuning::LOSING_SKIP_MARGIN } else { tuning::SKIP_MARGIN };
        !(self.is_untried() || losing && self.defending) && reduction > self.depth + margin
    }

    /// Takes in the estimate of one move.
    pub fn learn(&mut self, point: Point, estimate: Estimate) {
        self.tried += 1;
        self.estimate = self.estimate.max(estimate);
        if estimate > self.window.alpha {
            (self.best, self.window.alpha) = (Some(point), estimate);
        }
    }

    pub fn bound(&self) -> Bound {
        match self.best {
            _ if self.is_refuted() => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        }
    }
}

/// The base-2 logarithm, with straight lines between powers of two.
fn rough_log2(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}
