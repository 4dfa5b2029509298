//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../tests/support/mod.rs"]
pub mod support;

use std::time::Duration;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tictactoe::{
    engine::{Engine, Limits},
    game::{Game, Level, Rules, Size},
};

/// The median of so many runs, in milliseconds.
pub fn median(runs: usize, run: impl FnMut(usize) -> Duration) -> f64 {
    let mut times: Vec<_> = (0..runs).map(run).collect();
    times.sort();
    times[runs / 2].as_secs_f64() * 1e3
}

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A game of Hard against itself.
fn played(rules: Rules, seed: u64) -> Game {
    let (mut game, mut engine, mut rng) = (Game::new(rules), Engine::default(), rng(seed));
    while let Some(cell) = engine.choose(&game, Level::HARD, &Limits::nodes(5_000), &mut rng) {
        game.play(cell).unwrap();
    }
    game
}

/// A drawn game: the marks lie in pairs, like bricks, so that no three are in a row.
fn drawn(size: Size) -> Game {
    let (x, o): (Vec<_>, Vec<_>) =
        size.cells().partition(|cell| (cell.column() / 2 + cell.row()) % 2 == 0);
    let mut game = Game::new(Rules::usual(size));
    for (x, o) in x.into_iter().zip(o) {
        game.play(x).and_then(|()| game.play(o)).unwrap();
    }
    game
}

/// A finished game on each of three boards, and the move at which to look into it.
pub fn cases() -> [(Game, usize); 3] {
    let long = (0..)
        .map(|seed| played(Rules::GOMOKU, seed))
        .find(|game| (55..=65).contains(&game.moves().len()));
    [(played(Rules::CLASSIC, 1), 2), (long.unwrap(), 2), (drawn("26".parse().unwrap()), 640)]
}

/// The moves of a game as a list.
pub fn listed(game: &Game) -> String {
    game.moves().iter().map(|cell| format!("{cell} ")).collect()
}

/// Prints one row of a table.
pub fn row(name: &str, figures: impl IntoIterator<Item = f64>) {
    let figures: String = figures.into_iter().map(|figure| format!("{figure:>10.2}")).collect();
    println!("{name:<34}{figures}");
}
