//! The wins and losses that the engine has stated, so that it keeps to their lengths.
//!
//! A length is only an upper bound. A later search of the same game could find a longer win first,
//! and "within 6 moves" would then take 7.

use std::collections::HashMap;

use super::{Proof, position::Position, verdict::Solution};

/// Proofs by Zobrist key.
#[derive(Default)]
pub struct StatedBounds(HashMap<u64, Proof>);

impl StatedBounds {
    /// Beyond so many, they are forgotten as soon as none is in force.
    const MOST: usize = 1 << 13;

    /// The shortest bound that was stated for this position, or follows from an earlier one.
    pub fn get(&self, position: &Position) -> Option<Proof> {
        let mut bound = None;
        for (key, was_forced) in position.history() {
            bound = match shorter(bound, self.0.get(&key).copied()) {
                // A loss holds after any move, and a win after the only move.
                Some(Proof::Loss(plies)) => Some(Proof::Win(plies - 1)),
                Some(Proof::Win(plies)) if was_forced => Some(Proof::Loss(plies - 1)),
                _ => None,
            };
        }
        shorter(bound, self.0.get(&position.key()).copied())
    }

    /// Notes a proof, and returns the shortest that is now known.
    pub fn state(&mut self, position: &Position, proof: Proof) -> Proof {
        self.insert(position.key(), proof);
        self.get(position).unwrap_or(proof)
    }

    /// Notes a proof and its move. A win keeps its own length, which is all that its move is known
    /// to achieve.
    pub fn state_solution(&mut self, position: &Position, solution: Solution) -> Solution {
        let shortest = self.state(position, solution.proof);
        let Proof::Win(plies) = solution.proof else {
            return Solution { proof: shortest, ..solution };
        };
        if plies > 1 {
            self.insert(position.key_after(solution.point), Proof::Loss(plies - 1));
        }
        solution
    }

    pub fn forget_if_full(&mut self) {
        if self.0.len() > Self::MOST {
            self.0.clear();
        }
    }

    fn insert(&mut self, key: u64, proof: Proof) {
        if proof != Proof::Draw && self.0.get(&key).is_none_or(|old| proof.plies() < old.plies()) {
            self.0.insert(key, proof);
        }
    }
}

fn shorter(a: Option<Proof>, b: Option<Proof>) -> Option<Proof> {
    [a, b].into_iter().flatten().min_by_key(|proof| proof.plies())
}

#[cfg(test)]
mod tests;
