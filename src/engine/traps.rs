//! The chance that a move wins against a fallible opponent, over the rest of the game.
//!
//! It only ranks moves. The solver says which of them are safe.

use std::collections::HashMap;

use rand::{Rng, seq::SliceRandom};

use super::{
    budget::Budget,
    greedy::GreedyPlayer,
    network::ScoredMove,
    position::{Point, Position, Threat},
};
use crate::game::Mark;

/// Up to this many empty cells, expectimax counts every way that the game can go.
const EXPECTIMAX_CELLS: usize = 9;
/// Up to this many, playouts sample them. Beyond, playouts would take too long.
const PLAYOUT_CELLS: usize = 64;
/// The moves of all playouts together, times the empty cells that each move looks over.
const PLAYOUT_WORK: usize = 400_000;

/// The moves, best chance first and in random order among equals; none if there are too many, or
/// if the rule may yet matter.
pub fn ranked(position: &mut Position, budget: &Budget, rng: &mut impl Rng) -> Vec<Point> {
    let empty_cells = position.empty_count();
    if empty_cells > PLAYOUT_CELLS || !position.plays_as_freestyle() {
        return Vec::new();
    }
    let us = position.to_move();
    let mut points = Vec::from_iter(position.empty_points());
    points.shuffle(rng);
    let mut table = HashMap::new();
    let mut moves = Vec::new();
    for point in points {
        let wins = if budget.is_spent() {
            0
        } else if empty_cells <= EXPECTIMAX_CELLS {
            expectimax(position, point, us, &mut table).wins
        } else {
            let playouts = PLAYOUT_WORK / empty_cells.pow(3) + 1;
            (0..playouts).map(|_| u32::from(wins_playout(position, point, us, rng))).sum()
        };
        moves.push(ScoredMove { point, score: wins as f32 });
    }
    ScoredMove::sort(&mut moves);
    moves.into_iter().map(|scored| scored.point).collect()
}

/// How a line of play turns out for us. Safety is compared first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Value {
    /// The result against best play: 1, 0 or -1.
    minimax: i8,
    /// Wins against a random player, out of [`CERTAIN`].
    wins: u32,
}

/// 9!, so that every average over replies is a whole number and equal chances tie.
const CERTAIN: u32 = 362_880;

/// The value for `us` of a move by either side.
fn expectimax(
    position: &mut Position,
    point: Point,
    us: Mark,
    table: &mut HashMap<u64, Value>,
) -> Value {
    let mover = position.to_move();
    if position.threat(point, mover) == Threat::Five {
        return if mover == us {
            Value { minimax: 1, wins: CERTAIN }
        } else {
            Value { minimax: -1, wins: 0 }
        };
    }
    if position.empty_count() == 1 {
        return Value { minimax: 0, wins: 0 };
    }
    let key = position.key_after(point);
    if let Some(&value) = table.get(&key) {
        return value;
    }
    let value = position.with_move(point, |position| {
        let count = position.empty_count() as u32;
        let replies = position.empty_points().into_iter();
        let replies = replies.map(|reply| expectimax(position, reply, us, table));
        if mover != us {
            return replies.max().expect("a cell is empty");
        }
        let mut average = Value { minimax: 1, wins: 0 };
        for reply in replies {
            average.minimax = average.minimax.min(reply.minimax);
            average.wins += reply.wins / count;
        }
        average
    });
    table.insert(key, value);
    value
}

/// Whether we win one game from this move on, playing carefully against someone who does not.
fn wins_playout(position: &mut Position, point: Point, us: Mark, rng: &mut impl Rng) -> bool {
    if position.threat(point, position.to_move()) == Threat::Five {
        return position.to_move() == us;
    }
    if position.empty_count() == 1 {
        return false;
    }
    position.with_move(point, |position| {
        let player =
            if position.to_move() == us { GreedyPlayer::CAREFUL } else { GreedyPlayer::CARELESS };
        let reply = player.choose(position, rng);
        wins_playout(position, reply, us, rng)
    })
}
