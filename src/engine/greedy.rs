//! A player who looks only at each cell's patterns. Playouts use it, since it is so quick.

use std::ops::Range;

use rand::{Rng, RngExt};

use super::{
    network::ScoredMove,
    position::{Pattern, Point, Position, Threat},
};

/// Scores each cell by its patterns, with noise, and never reads ahead.
pub struct GreedyPlayer {
    /// The chance of looking at the opponent's stones at all.
    defence_chance: f64,
}

impl GreedyPlayer {
    pub const CARELESS: Self = Self { defence_chance: 0.5 };
    pub const CAREFUL: Self = Self { defence_chance: 1.0 };
    /// Each cell's score is scaled by two draws from this range: enough to misjudge a quiet move,
    /// and too little to miss a block.
    const NOISE: Range<f32> = 0.1..1.0;

    pub fn choose(&self, position: &Position, rng: &mut impl Rng) -> Point {
        let defends = rng.random_bool(self.defence_chance);
        highest_scoring(position, defends, || {
            rng.random_range(Self::NOISE) * rng.random_range(Self::NOISE)
        })
    }
}

/// The move of a [`GreedyPlayer`] who always defends and has no noise.
pub fn greedy_move(position: &Position) -> Point {
    highest_scoring(position, true, || 1.0)
}

/// A cell scores the sum of one's own lines but only the strongest of the opponent's, which is why
/// a fork goes unseen.
fn highest_scoring(position: &Position, defends: bool, mut noise: impl FnMut() -> f32) -> Point {
    const DEFENCE_WEIGHT: f32 = 0.6;
    let mover = position.to_move();
    let scored = position.legal_points().into_iter().map(|point| {
        let mut score: f32 = position.patterns(point, mover).into_iter().map(pattern_score).sum();
        if defends && let Some(threat) = position.patterns(point, mover.other()).into_iter().max() {
            score += DEFENCE_WEIGHT * pattern_score(threat);
        }
        ScoredMove { point, score: score * noise() }
    });
    // No noise may outweigh a win.
    let wins = |scored: &ScoredMove| position.threat(scored.point, mover) == Threat::Five;
    let best = scored.max_by(|a, b| wins(a).cmp(&wins(b)).then(a.score.total_cmp(&b.score)));
    best.expect("a move is legal").point
}

const fn pattern_score(pattern: Pattern) -> f32 {
    match pattern {
        Pattern::Dead => 0.01,
        Pattern::One => 0.1,
        Pattern::OpenOne => 0.2,
        Pattern::Two => 1.0,
        Pattern::OpenTwo => 3.0,
        Pattern::WideTwo => 4.0,
        Pattern::Three => 6.0,
        Pattern::OpenThree => 16.0,
        Pattern::WideThree => 20.0,
        Pattern::Four => 14.0,
        Pattern::OpenFour => 1e5,
        Pattern::Five => 1e9,
    }
}
