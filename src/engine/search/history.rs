//! Move ordering by what has caused cutoffs elsewhere in this search: the history, countermove
//! and killer heuristics.

use bytemuck::Zeroable;

use super::tuning;
use crate::engine::{
    network::ScoredMove,
    position::{POINTS, Point, Position},
};

#[derive(Zeroable)]
pub struct History {
    /// For each side and point: how often a move there has caused a cutoff.
    cutoff_rates: [[f32; POINTS]; 2],
    /// For each point: the last cutoff in reply to a move there.
    countermoves: [Point; POINTS],
    /// For each number of stones: the last cutoff.
    killers: [Point; POINTS],
}

impl History {
    #[inline]
    pub fn add_bonuses(&self, position: &Position, moves: &mut [ScoredMove]) {
        let rates = &self.cutoff_rates[position.to_move().index()];
        let countermove = self.countermoves[position.last_move().unwrap_or_default().index()];
        let killer = self.killers[position.stone_count()];
        for ScoredMove { point, score } in moves {
            *score += rates[point.index()] * tuning::HISTORY_WEIGHT
                + f32::from(*point == countermove) * tuning::COUNTERMOVE_BONUS
                + f32::from(*point == killer) * tuning::KILLER_BONUS;
        }
    }

    /// Notes how a move fared in a search of this depth.
    #[inline]
    pub fn record(&mut self, position: &Position, point: Point, depth: f32, cutoff: bool) {
        let target = if cutoff { 1.0 } else { tuning::HISTORY_FLOOR };
        let rate = &mut self.cutoff_rates[position.to_move().index()][point.index()];
        *rate += (target - *rate) * (depth * tuning::HISTORY_RATE).clamp(0.0, 1.0);
        if cutoff {
            self.countermoves[position.last_move().unwrap_or_default().index()] = point;
            self.killers[position.stone_count()] = point;
        }
    }
}
