//! The efficiently updatable network: a value, for who is ahead, and a policy, for move ordering.
//!
//! ```text
//! a cell's four shapes ─ embeddings, added ─ ReLU ─► features, as each side sees the cell
//! features of every empty cell, added ─► accumulator ─ hidden layer ─► value, policy weights
//! a cell's features · policy weights ─► the policy of a move there
//! ```
//!
//! A move changes at most 32 cells for K=5, so a search updates the accumulator incrementally.

mod evaluator;

use bytemuck::{Pod, Zeroable};
pub use evaluator::{Evaluator, ScoredMove};

use strum::VariantArray;

use super::position::SHAPES;
use crate::game::{Mark, Rule};

/// Features of a cell as one side sees it.
pub const CHANNELS: usize = 32;
/// Features of a cell: the mover's view, then the opponent's.
pub const FEATURES: usize = 2 * CHANNELS;
/// Neurons in the hidden layer.
pub const HIDDEN: usize = 32;
/// Quantisation: the integer that stands for 1.0 in an embedding.
pub const EMBEDDING_SCALE: f32 = 64.0;
/// Taken off each feature before the ReLU. It lets a feature need two lines at once.
pub const RELU_THRESHOLD: i16 = 8;
/// Brings the accumulator to about 1.
pub const ACCUMULATOR_SCALE: f32 = 1.0 / 8.0;

/// The layers after the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// From the accumulator to the hidden layer.
    pub hidden: [[f32; HIDDEN]; FEATURES],
    pub hidden_bias: [f32; HIDDEN],
    /// From the hidden layer to the log-odds of a win.
    pub value: [f32; HIDDEN],
    /// From the hidden layer to the policy weights.
    pub policy: [[f32; FEATURES]; HIDDEN],
    pub policy_bias: [f32; FEATURES],
}

/// Whom a part of the network speaks for. Under renju the colours do not play alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
pub enum Role {
    #[default]
    Plain,
    RenjuX,
    RenjuO,
}

impl Role {
    pub const fn of(rule: Rule, mark: Mark) -> Self {
        match (rule, mark) {
            (Rule::Freestyle | Rule::Standard, _) => Self::Plain,
            (Rule::Renju, Mark::X) => Self::RenjuX,
            (Rule::Renju, Mark::O) => Self::RenjuO,
        }
    }
}

/// The weights of one role: for what it sees, and for when it is to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    /// One for each shape, padded so that no index needs a check. Those of shapes that hold no
    /// stone are zero, so the size of the board does not shift the value.
    pub embeddings: [[i8; CHANNELS]; SHAPES.next_power_of_two()],
    pub head: Head,
}

/// All weights, laid out as in `assets/network.bin`, with little-endian floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub parts: [Part; Role::VARIANTS.len()],
}

impl Network {
    /// The weights in the binary. They are used where they lie, so nothing is loaded.
    pub fn embedded() -> &'static Self {
        #[repr(align(64))]
        struct Aligned([u8; size_of::<Network>()]);
        static BYTES: Aligned = Aligned(*include_bytes!("../../../assets/network.bin"));
        bytemuck::from_bytes(&BYTES.0)
    }
}

/// Adds `factor` times `from` to `to`.
#[inline(always)]
pub fn add_scaled<const N: usize>(to: &mut [f32; N], from: &[f32; N], factor: f32) {
    for lane in 0..N {
        to[lane] += from[lane] * factor;
    }
}

/// The dot product, summed by halves so that it vectorises and is the same on every CPU.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for chunk in 0..N / 16 {
        for lane in 0..16 {
            lanes[lane] += a[16 * chunk + lane] * b[16 * chunk + lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}

impl Head {
    /// The hidden layer, after its ReLU, from the scaled accumulator.
    #[inline(always)]
    pub fn hidden_layer(&self, input: &[f32; FEATURES]) -> [f32; HIDDEN] {
        // Two running sums, so that each addition need not wait for the one before.
        let mut own = self.hidden_bias;
        let mut other = [0.0; HIDDEN];
        for channel in 0..CHANNELS {
            add_scaled(&mut own, &self.hidden[channel], input[channel]);
            add_scaled(&mut other, &self.hidden[CHANNELS + channel], input[CHANNELS + channel]);
        }
        // Left to see through to the result, the compiler unpicks the loop's vectors.
        let (mut own, other) = std::hint::black_box((own, other));
        for unit in 0..HIDDEN {
            let sum = own[unit] + other[unit];
            own[unit] = if sum > 0.0 { sum } else { 0.0 };
        }
        own
    }

    /// What each feature of a cell is worth to a move there, in this position.
    #[inline(always)]
    pub fn policy_weights(&self, hidden: &[f32; HIDDEN]) -> [f32; FEATURES] {
        let mut weights = self.policy_bias;
        for (unit, row) in self.policy.iter().enumerate() {
            add_scaled(&mut weights, row, hidden[unit]);
        }
        weights
    }
}
