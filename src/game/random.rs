//! The random opponent.

use rand::{Rng, seq::IndexedRandom};

use super::{Cell, Game};

/// A legal move, each as likely as any other; none once the game is over.
pub fn random_move(game: &Game, rng: &mut impl Rng) -> Option<Cell> {
    let moves: Vec<_> = game.legal_moves().collect();
    moves.choose(rng).copied()
}
