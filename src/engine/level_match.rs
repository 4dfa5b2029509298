//! One level against another, which the tests and the benchmark both measure.

use rand::Rng;

use super::{Engine, Limits};
use crate::game::{Game, Level, Mark, Rules};

/// The first level's score, from 0 to 1, over games in which it plays X and O by turns.
pub fn level_match(
    rules: Rules,
    [first, second]: [Level; 2],
    games: usize,
    limits: &Limits,
    rng: &mut impl Rng,
) -> f64 {
    let mut engine = Engine::default();
    let mut points = 0.0;
    for mark in Mark::BOTH.into_iter().cycle().take(games) {
        let mut game = Game::new(rules);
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
    points / games as f64
}
