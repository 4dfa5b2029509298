//! Runs the network along a search, on the widest vectors that the CPU has.
//!
//! Its loops go by index. Where `zip` is not inlined, as across codegen units, nothing vectorises.

use multiversion::multiversion;

use super::{
    ACCUMULATOR_SCALE, CHANNELS, EMBEDDING_SCALE, FEATURES, HIDDEN, Network, Part, RELU_THRESHOLD,
    Role, dot,
};
use crate::{
    engine::position::{CellShapes, Point, PointSet, Position, Shape},
    game::Mark,
};

type Features = [i16; CHANNELS];
const ZERO: Features = [0; CHANNELS];

/// The features of all empty cells added up, as X and as O see them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
struct Accumulator([Features; 2]);

#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    pub point: Point,
    /// Higher is tried sooner. From the network it is the policy: the logarithm of how likely the
    /// move is to be best, up to a constant.
    pub score: f32,
}

impl ScoredMove {
    /// Puts the highest first, and keeps the order of equals.
    pub(crate) fn sort(moves: &mut [Self]) {
        moves.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
}

/// The network's view of the positions along one line of play from a root.
pub struct Evaluator<'a> {
    /// X's and O's.
    parts: [&'a Part; 2],
    root_ply: usize,
    /// One for each ply from the root, as far as it has been needed. Most forced lines need none.
    accumulators: Vec<Accumulator>,
}

impl<'a> Evaluator<'a> {
    /// It serves `root` and the positions that follow from it.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        let part = |mark| &network.parts[Role::of(root.rules().rule(), mark) as usize];
        let parts = Mark::BOTH.map(part);
        Self { parts, root_ply: root.ply(), accumulators: vec![refresh(parts, root)] }
    }

    /// Must be called after moves are taken back from `position`.
    #[inline]
    pub(crate) fn rewind(&mut self, position: &Position) {
        self.accumulators.truncate(position.ply() - self.root_ply + 1);
    }

    /// The log-odds that the side to move wins.
    #[inline]
    pub fn value(&mut self, position: &Position) -> f32 {
        value(self, position)
    }

    /// Appends each of `moves` with its policy.
    #[inline]
    pub(crate) fn policy(
        &mut self,
        position: &Position,
        moves: PointSet,
        to: &mut Vec<ScoredMove>,
    ) {
        policy(self, position, moves, to);
    }

    /// The moves, highest policy first.
    pub fn ranked(&mut self, position: &Position, moves: PointSet) -> Vec<ScoredMove> {
        let mut ranked = Vec::new();
        self.policy(position, moves, &mut ranked);
        ScoredMove::sort(&mut ranked);
        ranked
    }

    /// The position's accumulator, updated move by move from the last one known.
    #[inline(always)]
    fn accumulator(&mut self, position: &Position) -> &Accumulator {
        for ply in self.root_ply + self.accumulators.len() - 1..position.ply() {
            let mut accumulator = self.accumulators[ply - self.root_ply];
            let (filled, changes) = position.changes_by(ply);
            for (side, total) in accumulator.0.iter_mut().enumerate() {
                let (part, mut gain) = (self.parts[side], ZERO);
                replace(&mut gain, relu(part.preactivation(filled[side])), ZERO);
                for change in changes {
                    let old = part.preactivation(change.before[side]);
                    let old_shape = change.before[side].get(change.direction.into());
                    let new_shape = change.after[side];
                    let mut new = old;
                    replace(&mut new, part.embedding(old_shape), part.embedding(new_shape));
                    replace(&mut gain, relu(old), relu(new));
                }
                replace(total, ZERO, gain);
            }
            self.accumulators.push(accumulator);
        }
        &self.accumulators[position.ply() - self.root_ply]
    }

    #[inline(always)]
    fn hidden_layer(&mut self, position: &Position) -> [f32; HIDDEN] {
        let accumulator = self.accumulator(position);
        let mover = position.to_move();
        let mut input = [0.0; FEATURES];
        let (own, other) = (accumulator.0[mover.index()], accumulator.0[mover.other().index()]);
        for channel in 0..CHANNELS {
            input[channel] = scaled(own[channel]);
            input[CHANNELS + channel] = scaled(other[channel]);
        }
        self.parts[mover.index()].head.hidden_layer(&input)
    }
}

impl Part {
    #[inline(always)]
    fn embedding(&self, shape: Shape) -> Features {
        let mut embedding = ZERO;
        for (channel, &narrow) in self.embeddings[shape.index()].iter().enumerate() {
            embedding[channel] = narrow.into();
        }
        embedding
    }

    /// A cell's features before the ReLU.
    #[inline(always)]
    fn preactivation(&self, shapes: CellShapes) -> Features {
        let mut features = [-RELU_THRESHOLD; CHANNELS];
        for shape in shapes.all() {
            replace(&mut features, ZERO, self.embedding(shape));
        }
        features
    }
}

#[inline(always)]
fn relu(mut features: Features) -> Features {
    for feature in &mut features {
        *feature = (*feature).max(0);
    }
    features
}

/// A sum of features as the hidden layer takes it. None is negative, so it has all sixteen bits.
#[inline(always)]
fn scaled(total: i16) -> f32 {
    f32::from(total.cast_unsigned()) * (ACCUMULATOR_SCALE / EMBEDDING_SCALE)
}

/// Swaps one term of a sum for another.
#[inline(always)]
fn replace(total: &mut Features, old: Features, new: Features) {
    for channel in 0..CHANNELS {
        total[channel] = total[channel].wrapping_sub(old[channel]).wrapping_add(new[channel]);
    }
}

/// The accumulator, computed from the whole board.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn refresh(parts: [&Part; 2], position: &Position) -> Accumulator {
    let mut accumulator = Accumulator::default();
    for point in position.empty_points() {
        for (side, shapes) in position.shapes(point).into_iter().enumerate() {
            replace(&mut accumulator.0[side], ZERO, relu(parts[side].preactivation(shapes)));
        }
    }
    accumulator
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn value(evaluator: &mut Evaluator, position: &Position) -> f32 {
    dot(&evaluator.hidden_layer(position), &evaluator.parts[position.to_move().index()].head.value)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn policy(
    evaluator: &mut Evaluator,
    position: &Position,
    moves: PointSet,
    to: &mut Vec<ScoredMove>,
) {
    /// The integer that stands for 1.0 in a policy weight.
    const WEIGHT_SCALE: f32 = 256.0;
    let parts = evaluator.parts;
    let exact =
        parts[position.to_move().index()].head.policy_weights(&evaluator.hidden_layer(position));
    // From the mover's first to X's first, as a cell's shapes are.
    let (mover, mut weights) = (position.to_move(), [ZERO; 2]);
    for channel in 0..CHANNELS {
        weights[mover.index()][channel] = round(exact[channel] * WEIGHT_SCALE);
        weights[mover.other().index()][channel] = round(exact[CHANNELS + channel] * WEIGHT_SCALE);
    }
    for point in moves {
        let mut total = 0i32;
        for (side, shapes) in position.shapes(point).into_iter().enumerate() {
            let (features, weights) = (relu(parts[side].preactivation(shapes)), &weights[side]);
            for channel in 0..CHANNELS {
                total =
                    total.wrapping_add(i32::from(features[channel]) * i32::from(weights[channel]));
            }
        }
        to.push(ScoredMove { point, score: total as f32 / (WEIGHT_SCALE * EMBEDDING_SCALE) });
    }
}

/// Rounds by moving the integer part into the low bits: unlike `as`, this vectorises.
#[inline(always)]
fn round(number: f32) -> i16 {
    const ALIGNER: f32 = (3 << 22) as f32;
    (number + ALIGNER).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::RngExt;

    use super::*;
    use crate::game::{
        Game, Rule, Setup, random_move,
        testing::{any_open_game, any_set_up, cases, rng, under},
    };

    fn renju_start() -> impl Strategy<Value = Game> {
        Just(under(Rule::Renju, "9", "e5 d4"))
    }

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn the_incremental_accumulator_equals_a_fresh_one(
            mut game in prop_oneof![any_open_game(3..=19), any_set_up(3..=19), renju_start()],
            seed: u64,
        ) {
            let network = Network::embedded();
            let mut rng = rng(seed);
            let mut position = Position::from(&game);
            let root = position.ply();
            let mut evaluator = Evaluator::new(network, &position);
            for _ in 0..40 {
                if position.ply() > root && (game.is_over() || rng.random_bool(0.4)) {
                    game.undo();
                    position.undo();
                    evaluator.rewind(&position);
                } else if let Some(cell) = random_move(&game, &mut rng) {
                    game.play(cell)?;
                    position.play(cell.into());
                }
                // Not every time, so that it also has several moves to catch up on.
                if !game.is_over() && rng.random() {
                    let setup = Setup { board: game.board().clone(), to_move: game.to_move() };
                    let fresh = Position::from(&Game::from_setup(setup)?);
                    prop_assert_eq!(*evaluator.accumulator(&position), Evaluator::new(network, &fresh).accumulators[0]);
                }
            }
        }
    }
}
