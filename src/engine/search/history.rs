//! Which moves have refuted other lines of this search. What worked nearby often works again.

use bytemuck::Zeroable;

use super::tuning;
use crate::engine::{
    network::Rated,
    position::{POINTS, Point, Position},
};

#[derive(Zeroable)]
pub struct History {
    /// For each side and point: how often a move there has refuted a line.
    success: [[f32; POINTS]; 2],
    /// The last refutation of a move at each point.
    counters: [Point; POINTS],
    /// The last refutation at each ply.
    killers: [Point; POINTS],
}

impl History {
    /// Raises the promise of moves that have done well.
    pub fn favour(&self, position: &Position, moves: &mut [Rated]) {
        let success = &self.success[position.to_move().index()];
        let counter = self.counters[position.last_move().unwrap_or_default().index()];
        let killer = self.killers[position.ply()];
        for Rated { point, promise } in moves {
            *promise += success[point.index()] * tuning::HISTORY_WEIGHT
                + f32::from(*point == counter) * tuning::COUNTER_BONUS
                + f32::from(*point == killer) * tuning::KILLER_BONUS;
        }
    }

    /// Notes how a move fared in a search of this depth.
    pub fn record(&mut self, position: &Position, point: Point, depth: f32, refuted: bool) {
        let target = if refuted { 1.0 } else { tuning::HISTORY_FLOOR };
        let success = &mut self.success[position.to_move().index()][point.index()];
        *success += (target - *success) * (depth * tuning::HISTORY_RATE).clamp(0.0, 1.0);
        if refuted {
            self.counters[position.last_move().unwrap_or_default().index()] = point;
            self.killers[position.ply()] = point;
        }
    }
}
