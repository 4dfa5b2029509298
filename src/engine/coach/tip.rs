//! The best move, what it leads to, and what it does.

use super::Purpose;
use crate::{
    engine::{Engine, Limits, Variation},
    game::Game,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub variation: Variation,
    /// That of the variation's first move.
    pub purpose: Purpose,
}

impl Engine {
    /// None if the game is over.
    pub fn tip(&mut self, game: &Game, limits: &Limits) -> Option<Tip> {
        let analysis = self.analyze(game, limits)?;
        let variation = self.variation(game, analysis, &limits.stop);
        Some(Tip { variation, purpose: Purpose::of(game, analysis.best) })
    }
}
