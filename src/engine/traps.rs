//! The chance that a move wins against a fallible opponent, over the rest of the game.
//!
//! It only ranks moves. The solver says which of them are safe.

use std::collections::HashMap;

use rand::{Rng, seq::SliceRandom};

use super::{
    level::Temper,
    limits::Budget,
    network::Rated,
    position::{Point, Position, Threat},
};

/// Up to this many empty cells, every way that the game can go is counted.
const COUNTED_ROOM: usize = 9;
/// Up to this many, games are sampled. Beyond, they would take too long.
const SAMPLED_ROOM: usize = 64;
/// Sampled moves for all candidates together, times the empty cells that each looks over.
const SAMPLING_WORK: usize = 400_000;

/// The moves, best chance first and in random order among equals.
pub fn ranked(position: &mut Position, budget: &Budget, rng: &mut impl Rng) -> Vec<Point> {
    let room = position.room();
    let mut points: Vec<_> =
        position.empty_points().into_iter().filter(|_| room <= SAMPLED_ROOM).collect();
    points.shuffle(rng);
    let mut known = HashMap::new();
    let rate = |point| {
        let wins = if budget.is_spent() {
            0
        } else if room <= COUNTED_ROOM {
            prospect(position, point, true, &mut known).wins
        } else {
            let games = 0..SAMPLING_WORK / room.pow(3) + 1;
            games.filter(|_| sample(position, point, true, rng)).count() as u32
        };
        Rated { point, promise: wins as f32 }
    };
    let mut rated: Vec<_> = points.into_iter().map(rate).collect();
    Rated::sort(&mut rated);
    rated.into_iter().map(|rated| rated.point).collect()
}

/// How a line of play turns out for us. Safety is compared first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    /// The result against best play: 1, 0 or -1.
    worst: i8,
    /// Wins against a random player, out of [`CERTAIN`].
    wins: u32,
}

/// 9!, so that every average over replies is a whole number and equal chances tie.
const CERTAIN: u32 = 362_880;

/// Expectimax for a move that is `ours` or the opponent's.
fn prospect(
    position: &mut Position,
    point: Point,
    ours: bool,
    known: &mut HashMap<u64, Prospect>,
) -> Prospect {
    if position.threat(point, position.to_move()) == Threat::Five {
        return if ours {
            Prospect { worst: 1, wins: CERTAIN }
        } else {
            Prospect { worst: -1, wins: 0 }
        };
    }
    if position.room() == 1 {
        return Prospect { worst: 0, wins: 0 };
    }
    let key = position.key_after(point);
    if let Some(&prospect) = known.get(&key) {
        return prospect;
    }
    let found = position.with_move(point, |position| {
        let room = position.room() as u32;
        let replies = position
            .empty_points()
            .into_iter()
            .map(|reply| prospect(position, reply, !ours, known));
        if ours {
            let add = |sum: Prospect, reply: Prospect| Prospect {
                worst: sum.worst.min(reply.worst),
                wins: sum.wins + reply.wins / room,
            };
            replies.fold(Prospect { worst: 1, wins: 0 }, add)
        } else {
            replies.max().expect("a cell is empty")
        }
    });
    known.insert(key, found);
    found
}

/// Whether we win one game from this move on, playing as Medium against Easy.
fn sample(position: &mut Position, point: Point, ours: bool, rng: &mut impl Rng) -> bool {
    if position.threat(point, position.to_move()) == Threat::Five {
        return ours;
    }
    position.room() > 1
        && position.with_move(point, |position| {
            let reply = if ours { Temper::EASY } else { Temper::MEDIUM }.choose(position, rng);
            sample(position, reply, !ours, rng)
        })
}
