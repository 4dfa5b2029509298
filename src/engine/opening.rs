//! Random openings that favour neither side, for matches and self-play.

use rand::{Rng, RngExt};

use super::{Limits, position::Position, search::Search};
use crate::game::{Game, Rules};

/// Three to six stones close together, anywhere on the board. The search's estimate of the
/// mover's score is within `lean` of a half, or as near as a bounded number of tries gets.
pub fn even_opening(
    rules: Rules,
    lean: f32,
    nodes: u64,
    search: &mut Search,
    rng: &mut impl Rng,
) -> Game {
    const TRIES: usize = 40;
    let mut best = (f32::MAX, Game::new(rules));
    for _ in 0..TRIES {
        let game = cluster(rules, rng);
        let position = Position::from(&game);
        let mut lean_after =
            |nodes| (search.run(&position, &Limits::nodes(nodes)).estimate.chance() - 0.5).abs();
        // A glance rules most clusters out.
        let glance = lean_after(nodes / 16);
        let found = if glance > 2.0 * lean { glance } else { lean_after(nodes) };
        if found < best.0 {
            best = (found, game);
        }
        if found <= lean {
            break;
        }
    }
    best.1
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
        let cell =
            size.cell(left + rng.random_range(0..width), bottom + rng.random_range(0..height));
        // A taken cell is refused, and another is drawn.
        _ = cell.map(|cell| game.play(cell));
    }
    game
}
