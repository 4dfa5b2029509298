//! The best move, what it leads to, and what it does.

use super::Purpose;
use crate::{
    engine::{Engine, Limits, Variation},
    game::{Duty, Game},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub variation: Variation,
    /// That of the variation's first move.
    pub purpose: Purpose,
}

impl Engine {
    /// None if the game is over. In Swap2 the advice is an even offer, and not the best move.
    pub fn tip(&mut self, game: &Game, limits: &Limits) -> Option<Tip> {
        let variation = if let Some(Duty::Place(stones)) = game.duty() {
            self.even_offer(game, stones, limits)?
        } else {
            let analysis = self.analyze(game, limits)?;
            self.variation(game, analysis, &limits.stop)
        };
        Some(Tip { purpose: Purpose::of(game, variation.first()), variation })
    }
}
