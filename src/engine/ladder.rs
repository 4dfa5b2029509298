//! The levels below Best: one fallible player, with one dial.
//!
//! The dial is its *attention*, which wanders a little from move to move. With little, it overlooks
//! threats and follows its first impression of the policy. With more, it weighs more moves, and
//! searches them. Work limits it, and it keeps no table, so a seed repeats its games, unless the
//! time is too short for that work.

use rand::{Rng, RngExt};

use super::{
    Limits,
    budget::Budget,
    network::{Evaluator, Network, ScoredMove},
    position::{Pattern, Point, PointSet, Position, Tactics, Threat},
    search::Search,
};
use crate::game::Level;

/// The attention of levels 1 to 11, set so that each scores about 75% against the one below.
const ATTENTION: [f32; 11] = [-0.1, 0.85, 1.4, 2.15, 3.25, 4.0, 4.8, 5.7, 6.7, 7.7, 8.7];
/// How far it wanders each way.
const WANDER: f32 = 1.0;

// The attention that it takes to notice something.

const A_FOUR: f32 = 0.0;
const AN_OPEN_THREE: f32 = 0.7;
const A_FORK_ON_TWO_LINES: f32 = 2.4;
/// From here on it searches.
const READING: f32 = 3.5;

/// The nodes of the least search, and how many times more each unit of attention buys.
const FIRST_NODES: f32 = 10.0;
const NODE_GROWTH: f32 = 4.0;
/// The noise on the policy with no attention, and the part of it that each unit leaves.
const FIRST_NOISE: f32 = 1.9;
const NOISE_LEFT: f32 = 0.8;
/// It never thinks of a move that is not among so many of the highest policy.
const PLAUSIBLE_MOVES: usize = 16;

pub fn choose(position: &Position, level: Level, limits: &Limits, rng: &mut impl Rng) -> Point {
    let dial = ATTENTION[usize::from(level.number()) - 1];
    let attention = dial + rng.random_range(-WANDER..WANDER);
    let mut moves = Evaluator::new(Network::embedded(), position)
        .ranked(position, noticed(position, attention));
    moves.truncate(PLAUSIBLE_MOVES);
    let noise = FIRST_NOISE * NOISE_LEFT.powf(attention);
    for scored in &mut moves {
        // Gumbel noise: the highest is then a draw from the policy, at this temperature.
        scored.score -= noise * (-rng.random::<f32>().max(f32::EPSILON).ln()).ln();
    }
    ScoredMove::sort(&mut moves);
    if attention < READING {
        return moves[0].point;
    }
    let nodes = (FIRST_NODES * NODE_GROWTH.powf(attention - READING)) as u64;
    let limits =
        Limits { nodes: nodes.min(limits.nodes), threads: Limits::ONE_THREAD, ..limits.clone() };
    let weighed =
        moves.iter().take(2 * (attention - READING) as usize + 2).map(|scored| scored.point);
    let mut search = Search::new(Network::embedded());
    search.prepare(limits.expected_nodes(), limits.memory, 1);
    search.choose(position, weighed.collect(), &mut Budget::new(&limits)).point
}

/// The moves that the threats call for, if it notices them; else the others.
fn noticed(position: &Position, attention: f32) -> PointSet {
    let (mover, opponent) = (position.to_move(), position.to_move().other());
    let has_open_three = |mark| {
        let mut forks = position.points_offering(mark, Threat::Fork);
        forks.any(|point| position.patterns(point, mark).contains(&Pattern::OpenFour))
    };
    let needed = match position.tactics() {
        Tactics::Wins(1, _) | Tactics::Free | Tactics::Full => f32::MIN,
        Tactics::Wins(3, _) if has_open_three(mover) => f32::MIN,
        Tactics::Block(_) | Tactics::Loses => A_FOUR,
        Tactics::Defend if has_open_three(opponent) => AN_OPEN_THREE,
        Tactics::Wins(..) | Tactics::Defend => A_FORK_ON_TWO_LINES,
    };
    if attention >= needed {
        return position.root_moves();
    }
    // The policy knows those threats too well to overlook them by itself.
    let is_unseen = |&point: &Point| {
        position.threat(point, opponent)
            < if needed == A_FOUR { Threat::Five } else { Threat::Fork }
    };
    let near = position.legal_among(position.neighbourhood());
    let others: PointSet = near.into_iter().filter(is_unseen).collect();
    if others.is_empty() { position.root_moves() } else { others }
}
