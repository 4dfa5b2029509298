//! Runs the network along a search, on the widest vectors that the CPU has.

use multiversion::multiversion;

use super::{CHANNELS, FEATURES, HIDDEN, Network, ROW_UNIT, SUM_SCALE, THRESHOLD, dot};
use crate::engine::position::{Point, PointSet, Position, Shape, Star};

type Features = [i16; CHANNELS];
const NONE: Features = [0; CHANNELS];

/// The features of all empty cells added up, as X and as O see them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sum([Features; 2]);

/// A move and its promise. From the network, that is the logarithm of how likely the move is to be
/// best, up to a constant.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    /// The move.
    pub point: Point,
    /// Higher is more promising.
    pub promise: f32,
}

impl Rated {
    /// Puts the most promising first.
    pub fn sort(moves: &mut [Self]) {
        moves.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    }
}

/// The network's view of the positions along one line of play.
pub struct Evaluator<'a> {
    network: &'a Network,
    /// The sum after each ply, as far as it has been needed. Most forced lines need none.
    sums: Vec<Sum>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that has seen no position.
    pub fn new(network: &'a Network) -> Self {
        Self { network, sums: vec![Sum::default()] }
    }

    /// Must be called after moves are taken back from `position`.
    pub fn rewind(&mut self, position: &Position) {
        self.sums.truncate(position.ply() + 1);
    }

    /// The log-odds that the side to move wins.
    pub fn value(&mut self, position: &Position) -> f32 {
        value(self, position)
    }

    /// Appends each of `moves` with its promise.
    pub fn rate(&mut self, position: &Position, moves: PointSet, rated: &mut Vec<Rated>) {
        rate(self, position, moves, rated);
    }

    /// The moves, most promising first.
    pub fn ranked(&mut self, position: &Position, moves: PointSet) -> Vec<Rated> {
        let mut rated = Vec::new();
        self.rate(position, moves, &mut rated);
        Rated::sort(&mut rated);
        rated
    }

    #[inline(always)]
    fn row(&self, shape: Shape) -> Features {
        let mut row = [0; CHANNELS];
        for (wide, &narrow) in row.iter_mut().zip(&self.network.rows[shape.index()]) {
            *wide = narrow.into();
        }
        row
    }

    /// A cell's features, before they are cut at zero.
    #[inline(always)]
    fn uncut(&self, star: Star) -> Features {
        let mut features = [-THRESHOLD; CHANNELS];
        for shape in star.shapes() {
            shift(&mut features, NONE, self.row(shape));
        }
        features
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position) {
        for ply in self.sums.len() - 1..position.ply() {
            let mut sum = self.sums[ply];
            let (filled, changes) = position.changes_by(ply);
            for (side, total) in sum.0.iter_mut().enumerate() {
                let mut gain = NONE;
                shift(&mut gain, cut(self.uncut(filled[side])), NONE);
                for change in changes {
                    let old = self.uncut(change.before[side]);
                    let (mut new, replaced) =
                        (old, change.before[side].get(change.direction.into()));
                    shift(&mut new, self.row(replaced), self.row(change.after[side]));
                    shift(&mut gain, cut(old), cut(new));
                }
                shift(total, NONE, gain);
            }
            self.sums.push(sum);
        }
    }

    #[inline(always)]
    fn hidden_layer(&mut self, position: &Position) -> [f32; HIDDEN] {
        self.catch_up(position);
        let (sum, mover) = (&self.sums[position.ply()].0, position.to_move());
        let mut input = [0.0; FEATURES];
        for (half, mark) in input.chunks_exact_mut(CHANNELS).zip([mover, mover.other()]) {
            for (input, total) in half.iter_mut().zip(sum[mark.index()]) {
                // Features are never negative, so the sum has all sixteen bits.
                *input = f32::from(total.cast_unsigned()) * (SUM_SCALE / ROW_UNIT);
            }
        }
        self.network.head.hidden_layer(&input)
    }
}

#[inline(always)]
fn cut(mut features: Features) -> Features {
    for feature in &mut features {
        *feature = (*feature).max(0);
    }
    features
}

#[inline(always)]
fn shift(total: &mut Features, old: Features, new: Features) {
    for channel in 0..CHANNELS {
        total[channel] = total[channel].wrapping_sub(old[channel]).wrapping_add(new[channel]);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn value(evaluator: &mut Evaluator, position: &Position) -> f32 {
    dot(&evaluator.hidden_layer(position), &evaluator.network.head.value)
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
fn rate(evaluator: &mut Evaluator, position: &Position, moves: PointSet, rated: &mut Vec<Rated>) {
    /// The integer that stands for 1.0 in the taste.
    const TASTE_UNIT: f32 = 256.0;
    let exact = evaluator.network.head.taste(&evaluator.hidden_layer(position));
    let mut taste = [[0; CHANNELS]; 2];
    for (whole, exact) in taste.as_flattened_mut().iter_mut().zip(exact) {
        *whole = to_whole(exact * TASTE_UNIT);
    }
    taste.rotate_left(position.to_move().index());
    for point in moves {
        let mut total = 0i32;
        for (star, taste) in position.stars(point).into_iter().zip(&taste) {
            let features = cut(evaluator.uncut(star));
            for channel in 0..CHANNELS {
                total =
                    total.wrapping_add(i32::from(features[channel]) * i32::from(taste[channel]));
            }
        }
        rated.push(Rated { point, promise: total as f32 / (TASTE_UNIT * ROW_UNIT) });
    }
}

/// Rounds by moving the integer part into the low bits: unlike `as`, this vectorises.
#[inline(always)]
fn to_whole(number: f32) -> i16 {
    const ALIGNER: f32 = (3 << 22) as f32;
    (number + ALIGNER).to_bits() as i16
}
