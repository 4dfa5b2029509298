//! The five opponents. The three in the middle err as people do, and never look at the clock
//! unless it runs out, so a seed repeats their games.

use std::ops::Range;

use rand::{Rng, RngExt};

use super::{
    Engine, Limits,
    limits::Budget,
    network::{Evaluator, Network, Rated},
    position::{Pattern, Point, Position, Tactics, Threat},
    prover::{Prover, Reach},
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
        let point = match level {
            _ if game.is_over() => return None,
            Level::Random => return random_move(game, rng),
            Level::Easy => Temper::EASY.choose(&game.into(), rng),
            Level::Medium => Temper::MEDIUM.choose(&game.into(), rng),
            Level::Hard => hard_move(&mut game.into(), &mut Budget::new(limits), rng),
            Level::Best => {
                let mut budget = self.begin(limits);
                self.best_move(&mut game.into(), &mut budget, rng)
            }
        };
        Some(point.cell())
    }
}

/// A player who goes by the look of each cell and never reads ahead.
pub(super) struct Temper {
    /// The chance of looking at the opponent's stones at all.
    attention: f64,
}

impl Temper {
    pub const EASY: Self = Self { attention: 0.5 };
    pub const MEDIUM: Self = Self { attention: 1.0 };
    /// Each cell's appeal is scaled by two draws from this range: enough to misjudge a quiet move,
    /// and too little to miss a block.
    const WHIM: Range<f32> = 0.1..1.0;

    pub fn choose(&self, position: &Position, rng: &mut impl Rng) -> Point {
        let attentive = rng.random_bool(self.attention);
        most_appealing(position, attentive, || {
            rng.random_range(Self::WHIM) * rng.random_range(Self::WHIM)
        })
    }
}

/// The cell that looks best at a glance.
pub(super) fn keenest(position: &Position) -> Point {
    most_appealing(position, true, || 1.0)
}

/// A cell appeals by the sum of one's own lines but only the strongest of the opponent's, which
/// is why a fork goes unseen.
fn most_appealing(position: &Position, attentive: bool, mut whim: impl FnMut() -> f32) -> Point {
    let mover = position.to_move();
    let rate = |point| {
        let own: f32 = position.patterns(point, mover).into_iter().map(appeal).sum();
        let danger =
            position.patterns(point, mover.other()).into_iter().max().filter(|_| attentive);
        let wins = position.threat(point, mover) == Threat::Five;
        (wins, (own + 0.6 * danger.map_or(0.0, appeal)) * whim(), point)
    };
    let rated = position.empty_points().into_iter().map(rate);
    rated.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).expect("a cell is empty").2
}

const fn appeal(pattern: Pattern) -> f32 {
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

/// The chance that Hard reads a run of fours by the opponent. It always sees a fork in one.
const HARD_CARE: f64 = 0.5;
/// The fours that Hard reads in a row.
const HARD_FOURS: u8 = 3;
/// How much promise Hard adds to a move at random.
const HARD_WHIM: f32 = 1.5;
/// The positions that Hard may read for one move.
const HARD_NODES: u64 = 5_000;

/// Takes a short win; else plays the most promising move in which it sees no short loss.
fn hard_move(position: &mut Position, budget: &mut Budget, rng: &mut impl Rng) -> Point {
    let careful = rng.random_bool(HARD_CARE);
    let mut moves = Evaluator::new(Network::embedded()).ranked(position, position.sensible_moves());
    moves.iter_mut().for_each(|rated| rated.promise += rng.random_range(0.0..HARD_WHIM));
    Rated::sort(&mut moves);
    if !matches!(position.tactics(), Tactics::Defend | Tactics::Free) {
        return moves[0].point;
    }
    // A prover of its own, or Hard would recall deeper wins found for a tip.
    let mut prover = Prover::default();
    prover.prepare(HARD_NODES, usize::MAX);
    budget.share(1.0, HARD_NODES, |budget| {
        if let Some((_, point)) = prover.win(position, (0..=HARD_FOURS).map(Reach::Fours), budget) {
            return point;
        }
        let reach = Reach::Fours(if careful { HARD_FOURS } else { 0 });
        let safe = moves.iter().find(|rated| {
            position
                .with_move(rated.point, |position| prover.win(position, [reach], budget).is_none())
        });
        safe.unwrap_or(&moves[0]).point
    })
}
