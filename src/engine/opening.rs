//! Random openings that favour neither side, for matches and self-play.

use rand::{Rng, RngExt};

use super::{Limits, position::Position, search::Search};
use crate::game::{Game, Rules};

/// Three to six stones close together, anywhere on the board. The search's estimate of the
/// mover's score is within `tolerance` of a half, or as near as a bounded number of tries gets.
pub fn even_opening(
    rules: Rules,
    tolerance: f32,
    nodes: u64,
    search: &mut Search,
    rng: &mut impl Rng,
) -> Game {
    const TRIES: usize = 40;
    let mut best = Game::new(rules);
    let mut least_imbalance = f32::MAX;
    for _ in 0..TRIES {
        let game = cluster(rules, rng);
        let position = Position::from(&game);
        let mut measure =
            |nodes| (search.run(&position, &Limits::nodes(nodes)).estimate.chance() - 0.5).abs();
        // A short search rules most clusters out.
        let rough = measure(nodes / 16);
        let imbalance = if rough > 2.0 * tolerance { rough } else { measure(nodes) };
        if imbalance <= tolerance {
            return game;
        }
        if imbalance < least_imbalance {
            least_imbalance = imbalance;
            best = game;
        }
    }
    best
}

fn cluster(rules: Rules, rng: &mut impl Rng) -> Game {
    const SPAN: usize = 7;
    let size = rules.size();
    let (width, height) = (SPAN.min(size.width()), SPAN.min(size.height()));
    let left = rng.random_range(0..=size.width() - width);
    let bottom = rng.random_range(0..=size.height() - height);
    // Too few for either side to have a line.
    let stones = rng.random_range(3..=6).min(2 * rules.win() - 2);
    let mut game = Game::new(rules);
    while game.moves().len() < stones {
        let column = left + rng.random_range(0..width);
        let row = bottom + rng.random_range(0..height);
        let cell = size.cell(column, row).expect("the span lies on the board");
        // An illegal move is refused, and another is drawn.
        _ = game.play(cell);
    }
    game
}
