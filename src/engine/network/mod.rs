//! The fitted evaluation: who is ahead, and which moves deserve a look.
//!
//! ```text
//! a cell's four shapes ─ rows, added ─ threshold ─► features, as each side sees the cell
//! features of every empty cell, added ─ hidden layer ─► value, and a taste in moves
//! a cell's features · taste ─► how promising that move is
//! ```
//!
//! A move changes at most 32 cells for K=5, so the sum is updated and never recomputed.

mod evaluator;

use bytemuck::{Pod, Zeroable};
pub use evaluator::{Evaluator, Rated};

use super::position::SHAPES;

/// Features of a cell as one side sees it.
pub const CHANNELS: usize = 32;
/// Features of a cell: the mover's view, then the opponent's.
pub const FEATURES: usize = 2 * CHANNELS;
/// Units in the hidden layer.
pub const HIDDEN: usize = 32;
/// The integer that stands for 1.0 in a row.
pub const ROW_UNIT: f32 = 64.0;
/// Taken off each feature before it is cut at zero. It lets a feature need two lines at once.
pub const THRESHOLD: i16 = 8;
/// Brings the sum of a board's features to about 1.
pub const SUM_SCALE: f32 = 1.0 / 8.0;

/// The layers after the sum.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// From the summed features to the hidden layer.
    pub hidden: [[f32; HIDDEN]; FEATURES],
    /// The hidden layer's bias.
    pub hidden_bias: [f32; HIDDEN],
    /// From the hidden layer to the log-odds of a win.
    pub value: [f32; HIDDEN],
    /// From the hidden layer to the taste.
    pub taste: [[f32; FEATURES]; HIDDEN],
    /// The taste's bias.
    pub taste_bias: [f32; FEATURES],
}

/// All weights, laid out as in `assets/network.bin`, with little-endian floats.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    /// A row for each shape, padded so that no index needs a check. Rows of shapes that hold no
    /// stone are zero, so the size of the board does not shift the value.
    pub rows: [[i8; CHANNELS]; SHAPES.next_power_of_two()],
    /// The layers after the sum.
    pub head: Head,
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
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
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
    /// The hidden layer, from the scaled sum of features.
    #[inline(always)]
    pub fn hidden_layer(&self, input: &[f32; FEATURES]) -> [f32; HIDDEN] {
        // Two running sums, so that each addition need not wait for the one before.
        let (mut own, mut other) = (self.hidden_bias, [0.0; HIDDEN]);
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
    pub fn taste(&self, hidden: &[f32; HIDDEN]) -> [f32; FEATURES] {
        let mut taste = self.taste_bias;
        for (weights, &unit) in self.taste.iter().zip(hidden) {
            add_scaled(&mut taste, weights, unit);
        }
        taste
    }
}
