//! One position while its moves are tried: what is known so far, and how deeply to look next.

use super::{
    estimate::{Estimate, Window},
    table::Bound,
    tuning,
};
use crate::engine::{
    network::ScoredMove,
    position::{Point, Position, Tactics, Threat},
};

/// The worst that the opponent threatens to make, short of a win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Danger {
    None,
    FourThree,
    Fork,
}

impl Danger {
    #[inline]
    pub fn of(position: &Position, tactics: Tactics) -> Self {
        if tactics == Tactics::Defend {
            Self::Fork
        } else if position.faces_four_three() {
            Self::FourThree
        } else {
            Self::None
        }
    }

    /// The depth at which the static evaluation takes over. It is unsure of a position in danger.
    #[inline]
    pub const fn horizon(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::FourThree | Self::Fork => -tuning::DEFENCE_EXTENSION,
        }
    }
}

pub struct Node {
    pub window: Window,
    pub depth: f32,
    /// The best so far.
    pub estimate: Estimate,
    /// The move that has raised alpha, if one has.
    pub best: Option<Point>,
    pub danger: Danger,
    /// What the position adds to the reduction of every late move.
    base_reduction: f32,
    /// What its breadth adds to the cost of every move.
    breadth_cost: f32,
    tried: u32,
}

impl Node {
    #[inline]
    pub fn new(window: Window, depth: f32, danger: Danger) -> Self {
        let allowance = tuning::LMR_ALLOWANCE
            + f32::from(danger == Danger::Fork) * tuning::LMR_DEFENDING
            + f32::from(!window.is_null()) * tuning::LMR_PRINCIPAL;
        Self {
            window,
            depth,
            estimate: -Estimate::INFINITY,
            best: None,
            danger,
            base_reduction: -allowance,
            breadth_cost: 0.0,
            tried: 0,
        }
    }

    /// Takes account of how the position looks before any move is tried, and how many points better
    /// than at the mover's last turn.
    #[inline]
    pub fn set_evaluation(&mut self, evaluation: Estimate, rise: f32) {
        let [lead, rise] = [evaluation.above(self.window.alpha), rise]
            .map(|points| points.clamp(-tuning::LMR_MAX_POINTS, tuning::LMR_MAX_POINTS));
        self.base_reduction += lead * tuning::LMR_BY_LEAD - rise * tuning::LMR_BY_RISE;
    }

    /// Where one move stands out, a line through it is likelier, and so is followed further.
    #[inline]
    pub fn set_breadth(&mut self, moves: &[ScoredMove], top_score: f32) {
        let is_plausible = |scored: &&ScoredMove| scored.score > top_score - tuning::PLAUSIBLE_GAP;
        let plausible = moves.iter().filter(is_plausible).count().max(1);
        self.breadth_cost = tuning::BREADTH_COST * (rough_log2(plausible as f32) - 1.0);
    }

    #[inline]
    pub const fn is_untried(&self) -> bool {
        self.tried == 0
    }

    #[inline]
    pub fn is_cut_off(&self) -> bool {
        self.estimate >= self.window.beta
    }

    /// The depth left after a move that makes this threat. Forcing moves have few replies, so they
    /// come cheap.
    #[inline]
    pub fn depth_after(&self, threat: Threat) -> f32 {
        let cost = match self.danger {
            Danger::Fork if threat >= Threat::Four => tuning::COUNTER_FOUR_COST,
            Danger::Fork => tuning::DEFENCE_COST,
            _ if threat >= Threat::Four => tuning::FOUR_COST,
            _ if threat >= Threat::OpenThree => tuning::THREE_COST,
            Danger::FourThree => tuning::FOUR_THREE_DEFENCE_COST,
            Danger::None => 1.0,
        };
        self.depth - (cost + self.breadth_cost)
    }

    /// The late move reduction of the next move, whose score trails the best by `gap`.
    #[inline]
    pub fn reduction(&self, gap: f32) -> f32 {
        let rank = rough_log2(self.tried as f32 + 1.0) * rough_log2(self.depth.max(0.0) + 1.0);
        (gap * tuning::LMR_BY_SCORE + rank * tuning::LMR_BY_RANK + self.base_reduction).max(0.0)
    }

    /// The null window for a move so reduced. It lies below alpha, since a shallow search that
    /// only just fails says little about a deep one.
    #[inline]
    pub fn reduced_window(&self, reduction: f32) -> Window {
        let Window { alpha, .. } = self.window;
        let slack = reduction.min(tuning::NEAR_MISS_PLIES) * tuning::NEAR_MISS_MARGIN;
        let alpha = if alpha.sees_the_end() { alpha } else { alpha - slack as i16 };
        Window { alpha, ..self.window }.null()
    }

    /// Late move pruning: whether a move so reduced is not worth a look.
    #[inline]
    pub fn prunes(&self, reduction: f32) -> bool {
        let losing = self.estimate.sees_loss();
        // A defender who is losing tries everything.
        if self.is_untried() || losing && self.danger == Danger::Fork {
            return false;
        }
        let margin = if losing { tuning::LMP_LOSING_MARGIN } else { tuning::LMP_MARGIN };
        reduction > self.depth + margin
    }

    /// Takes in the estimate of one move.
    #[inline]
    pub fn update(&mut self, point: Point, estimate: Estimate) {
        self.tried += 1;
        self.estimate = self.estimate.max(estimate);
        if estimate > self.window.alpha {
            self.best = Some(point);
            self.window.alpha = estimate;
        }
    }

    #[inline]
    pub fn bound(&self) -> Bound {
        match self.best {
            _ if self.is_cut_off() => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}

/// The base-2 logarithm, with straight lines between powers of two.
#[inline]
fn rough_log2(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}
