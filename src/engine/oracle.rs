//! Plain minimax on the plain judge: the reference for every proof.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use rand::{Rng, seq::SliceRandom};

use super::{
    Analysis, Engine, Limits, Proof, Scope,
    budget::Budget,
    position::{Position, Threat},
};
use crate::game::{
    Board, Cell, Game, Mark, Outcome, Rules, Setup, line_through,
    testing::{any_rules, rng},
};

#[derive(Default)]
pub struct Oracle(HashMap<(Board, Mark), Proof>);

impl Oracle {
    /// The exact result for the side to move.
    pub fn value(&mut self, game: &mut Game) -> Proof {
        let key = (game.board().clone(), game.to_move());
        match (game.outcome(), self.0.get(&key)) {
            (Some(Outcome::Win(..)), _) => return Proof::Loss(0),
            (Some(Outcome::Draw(_)), _) => return Proof::Draw,
            (None, Some(&proof)) => return proof,
            (None, None) => {}
        }
        let cells: Vec<_> = game.legal_moves().collect();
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
        self.0.insert(key, proof);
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

/// Random play down to so many empty cells, in which each side blocks, and avoids making fours
/// where it can, so that the result is seldom plain. None if the game ends sooner.
pub fn crowded_game(rules: Rules, empty_cells: usize, rng: &mut impl Rng) -> Option<Game> {
    let mut game = Game::new(rules);
    let mut position = Position::new(rules);
    while position.empty_count() > empty_cells {
        let mut cells: Vec<_> = game.legal_moves().collect();
        cells.shuffle(rng);
        let cell = cells.into_iter().min_by_key(|&cell| {
            let own = position.threat(cell.into(), game.to_move());
            let other = position.threat(cell.into(), game.to_move().other());
            (own == Threat::Five, other != Threat::Five, own >= Threat::Four)
        })?;
        game.play(cell).unwrap();
        position.play(cell.into());
    }
    if game.is_over() { None } else { Some(game) }
}

/// A crowded game with at most ten empty cells. Large boards are among them.
pub fn any_endgame() -> impl Strategy<Value = Game> {
    any_crowded_game(10)
}

fn any_crowded_game(most_empty: usize) -> impl Strategy<Value = Game> {
    let rules = prop_oneof![5 => any_rules(3..=6), 1 => any_rules(7..=10)];
    (rules, any::<u64>(), 5..=most_empty)
        .prop_filter_map("play ended early", |(rules, seed, empty)| {
            crowded_game(rules, empty, &mut rng(seed))
        })
}

/// An endgame's stones, less a few of one side's, with X to move and with O to move.
pub fn any_uneven_set_ups() -> impl Strategy<Value = [Game; 2]> {
    let side = prop::sample::select(&Mark::BOTH[..]);
    (any_crowded_game(7), side, 0..=2usize, any::<u64>()).prop_map(|(game, side, lifted, seed)| {
        let mut board = game.board().clone();
        let mut stones: Vec<_> = board.cells_of(side).collect();
        stones.shuffle(&mut rng(seed));
        for cell in stones.into_iter().take(lifted) {
            board.set(cell, None);
        }
        with_either_to_move(&board)
    })
}

pub fn with_either_to_move(board: &Board) -> [Game; 2] {
    Mark::BOTH.map(|to_move| Game::from_setup(Setup { board: board.clone(), to_move }).unwrap())
}

impl Engine {
    /// The analysis, and each move that is proved.
    pub fn analyze_all(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Option<(Analysis, BTreeMap<Cell, Proof>)> {
        let found = self.examine(game, Scope { lines: 1, every_cell: true }, limits)?;
        Some((found.analysis, found.cells))
    }
}
