//! The five opponents. The three in the middle err as people do, and never look at the clock
//! unless it runs out, so a seed repeats their games.

use std::ops::Range;

use rand::{Rng, RngExt};

use super::{
    Engine, Limits,
    budget::Budget,
    network::{Evaluator, Network, ScoredMove},
    position::{Pattern, Point, Position, Tactics, Threat},
    prover::{Depth, Prover},
    time_policy::HARD_NODES,
};
use crate::game::{Cell, Game, Level, random_move};

impl Engine {
    /// A legal move at the given level, whatever the limits; none if the game is over.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        rng: &mut impl Rng,
    ) -> Option<Cell> {
        if game.is_over() {
            return None;
        }
        let point = match level {
            Level::Random => return random_move(game, rng),
            Level::Easy => GreedyPlayer::EASY.choose(&game.into(), rng),
            Level::Medium => GreedyPlayer::MEDIUM.choose(&game.into(), rng),
            Level::Hard => hard_move(&mut game.into(), &mut Budget::new(limits), rng),
            Level::Best => {
                let mut position = Position::from(game);
                let mut budget = self.begin(&position, limits);
                self.best_move(&mut position, &mut budget, rng)
            }
        };
        Some(point.cell())
    }
}

/// Scores each cell by its patterns, with noise, and never reads ahead.
pub struct GreedyPlayer {
    /// The chance of looking at the opponent's stones at all.
    defence_chance: f64,
}

impl GreedyPlayer {
    pub const EASY: Self = Self { defence_chance: 0.5 };
    pub const MEDIUM: Self = Self { defence_chance: 1.0 };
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

/// The chance that Hard reads the opponent's VCF. It always sees a fork in one.
const HARD_DEFENCE_CHANCE: f64 = 0.5;
/// The fours that Hard reads in a row.
const HARD_VCF_DEPTH: u8 = 3;
/// The most that Hard adds to a move's policy at random.
const HARD_NOISE: f32 = 1.5;

/// Takes a short win; else plays the move of highest policy in which it sees no short loss.
fn hard_move(position: &mut Position, budget: &mut Budget, rng: &mut impl Rng) -> Point {
    let defence_depth = if rng.random_bool(HARD_DEFENCE_CHANCE) { HARD_VCF_DEPTH } else { 0 };
    let mut evaluator = Evaluator::new(Network::embedded(), position);
    let mut moves = evaluator.ranked(position, position.root_moves());
    for scored in &mut moves {
        scored.score += rng.random_range(0.0..HARD_NOISE);
    }
    ScoredMove::sort(&mut moves);
    if !matches!(position.tactics(), Tactics::Defend | Tactics::Free) {
        return moves[0].point;
    }
    // A prover of its own, or Hard would recall deeper wins found for a tip.
    let mut prover = Prover::default();
    prover.prepare(HARD_NODES, usize::MAX);
    budget.with_nodes(HARD_NODES, |budget| {
        if let Some(win) = prover.win(position, (0..=HARD_VCF_DEPTH).map(Depth::Vcf), budget) {
            return win.point;
        }
        let mut is_safe =
            |after: &mut Position| prover.win(after, [Depth::Vcf(defence_depth)], budget).is_none();
        let safe = moves.iter().find(|scored| position.with_move(scored.point, &mut is_safe));
        safe.unwrap_or(&moves[0]).point
    })
}
