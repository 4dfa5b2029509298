//! One level against another, which the tests and the benchmark both measure.

use rand::Rng;

use super::{Engine, Limits};
use crate::game::{Game, Level, Mark};

/// The first level's score, from 0 to 1, with each opening played from both sides.
pub fn level_match(
    openings: &[Game],
    [first, second]: [Level; 2],
    limits: &Limits,
    rng: &mut impl Rng,
) -> f64 {
    let mut engine = Engine::default();
    let mut points = 0.0;
    for (opening, mark) in openings.iter().flat_map(|game| Mark::BOTH.map(|mark| (game, mark))) {
        let mut game = opening.clone();
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let level = if game.to_move() == mark { first } else { second };
            let cell = engine.choose(&game, level, limits, rng).expect("the game is not over");
            game.play(cell).expect("every level moves legally");
        };
        points += outcome.winner().map_or(0.5, |winner| f64::from(winner == mark));
    }
    points / (2 * openings.len()) as f64
}
