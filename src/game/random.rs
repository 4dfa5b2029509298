//! The random opponent.

use rand::{Rng, seq::IndexedRandom};

use super::{Cell, Game};

/// An empty cell, each as likely as any other; none once the game is over.
pub fn random_move(game: &Game, rng: &mut impl Rng) -> Option<Cell> {
    if game.is_over() {
        return None;
    }
    let empty: Vec<_> = game.board().empty_cells().collect();
    empty.choose(rng).copied()
}
