//! Plain minimax on the plain judge: the reference for every proof.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{Limits, Proof, budget::Budget};
use crate::game::{
    Board, Cell, Game, Outcome, line_through,
    testing::{any_rules, rng},
};

#[derive(Default)]
pub struct Oracle(HashMap<Board, Proof>);

impl Oracle {
    /// The exact result for the side to move.
    pub fn value(&mut self, game: &mut Game) -> Proof {
        match (game.outcome(), self.0.get(game.board())) {
            (Some(Outcome::Win(..)), _) => return Proof::Loss(0),
            (Some(Outcome::Draw(_)), _) => return Proof::Draw,
            (None, Some(&proof)) => return proof,
            (None, None) => {}
        }
        let cells: Vec<_> = game.board().empty_cells().collect();
        let proof =
            if cells.iter().any(|&cell| line_through(game.board(), cell, game.to_move()).is_some())
            {
                Proof::Win(1)
            } else {
                cells
                    .into_iter()
                    .map(|cell| self.after(game, cell))
                    .max_by_key(|proof| proof.preference())
                    .unwrap()
            };
        self.0.insert(game.board().clone(), proof);
        proof
    }

    /// The exact result of a move, for the side that makes it.
    pub fn after(&mut self, game: &mut Game, cell: Cell) -> Proof {
        game.play(cell).unwrap();
        let proof = self.value(game).before_move();
        game.undo();
        proof
    }
}

/// Whether a claim has the true result, and a length that is no shorter.
pub fn is_sound(claim: Proof, truth: Proof) -> bool {
    claim.result() == truth.result() && claim.plies() >= truth.plies()
}

pub fn ample() -> Limits {
    Limits::nodes(200_000)
}

pub fn budget() -> Budget {
    Budget::new(&ample())
}

/// A game with at most ten empty cells, in which each side has avoided making fours where it
/// could, so that the result is seldom plain. Large boards are among them.
pub fn any_endgame() -> impl Strategy<Value = Game> {
    let rules = prop_oneof![5 => any_rules(3..=6), 1 => any_rules(7..=10)];
    (rules, any::<u64>(), 5..=10usize).prop_filter_map("play ended early", |(rules, seed, room)| {
        use rand::seq::SliceRandom;

        use super::position::{Position, Threat};
        let (mut game, mut position, mut rng) = (Game::new(rules), Position::new(rules), rng(seed));
        while position.empty_count() > room && !game.is_over() {
            let mut points: Vec<_> = position.empty_points().into_iter().collect();
            points.shuffle(&mut rng);
            let point = points.into_iter().min_by_key(|&point| {
                let (own, other) = (
                    position.threat(point, game.to_move()),
                    position.threat(point, game.to_move().other()),
                );
                (own == Threat::Five, other != Threat::Five, own >= Threat::Four)
            })?;
            game.play(point.cell()).unwrap();
            position.play(point);
        }
        (!game.is_over()).then_some(game)
    })
}
