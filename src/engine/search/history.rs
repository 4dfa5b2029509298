//! What a search learns as it goes: the history and countermove heuristics, which order moves, and
//! the correction history of the static evaluation.

use bytemuck::Zeroable;

use super::tuning;
use crate::engine::{
    network::ScoredMove,
    position::{POINTS, Point, Position},
};

const SHAPE_KEY_BITS: u32 = 14;

#[derive(Zeroable)]
pub struct History {
    /// For each side and point: how often a move there has caused a cutoff.
    cutoff_rates: [[f32; POINTS]; 2],
    /// The same, for a move with the same stones in line with it. The keys may collide.
    shape_cutoff_rates: [f32; 1 << SHAPE_KEY_BITS],
    /// For each point: the last cutoff in reply to a move there.
    countermoves: [Point; POINTS],
    /// For each side to move and last move: the mean of a search's estimate less the network's.
    errors: [[f32; POINTS]; 2],
}

#[inline]
fn last_index(position: &Position) -> usize {
    position.last_move().unwrap_or_default().index()
}

/// A hash of a move and of the four lines through it. Every candidate needs one, so it takes a
/// single multiplication.
#[inline]
fn shape_key(position: &Position, point: Point) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let shapes = position.shapes(point)[position.to_move().index()].to_bits();
    let place = (2 * point.index() + position.to_move().index()) as u64;
    (shapes.wrapping_add(place << 24).wrapping_mul(ODD) >> (u64::BITS - SHAPE_KEY_BITS)) as usize
}

impl History {
    /// The points to add to the network's estimate.
    #[inline]
    pub fn correction(&self, position: &Position) -> f32 {
        self.errors[position.to_move().index()][last_index(position)] * tuning::CORRECTION_WEIGHT
    }

    /// Notes that a search of this depth ended so many points above the corrected estimate.
    #[inline]
    pub fn record_error(&mut self, position: &Position, error: f32, depth: f32) {
        let limit = tuning::CORRECTION_MAX_ERROR;
        let uncorrected = error.clamp(-limit, limit) + self.correction(position);
        let mean = &mut self.errors[position.to_move().index()][last_index(position)];
        *mean += (uncorrected - *mean) * (depth.max(0.5) * tuning::CORRECTION_RATE).min(0.5);
    }

    #[inline]
    pub fn add_bonuses(&self, position: &Position, moves: &mut [ScoredMove]) {
        let rates = &self.cutoff_rates[position.to_move().index()];
        let countermove = self.countermoves[last_index(position)];
        for ScoredMove { point, score } in moves {
            *score += rates[point.index()] * tuning::HISTORY_WEIGHT
                + self.shape_cutoff_rates[shape_key(position, *point)]
                    * tuning::SHAPE_HISTORY_WEIGHT
                + f32::from(*point == countermove) * tuning::COUNTERMOVE_BONUS;
        }
    }

    /// Notes how a move fared in a search of this depth.
    #[inline]
    pub fn record(&mut self, position: &Position, point: Point, depth: f32, cutoff: bool) {
        let target = if cutoff { 1.0 } else { tuning::HISTORY_FLOOR };
        let rate = &mut self.cutoff_rates[position.to_move().index()][point.index()];
        *rate += (target - *rate) * (depth * tuning::HISTORY_RATE).clamp(0.0, 1.0);
        let rate = &mut self.shape_cutoff_rates[shape_key(position, point)];
        let pace = tuning::SHAPE_HISTORY_LEAST_RATE + depth * tuning::HISTORY_RATE;
        *rate += (target - *rate) * pace.clamp(0.0, 1.0);
        if cutoff {
            self.countermoves[last_index(position)] = point;
        }
    }
}
