//! The network in floating point, with its gradient.

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;
use tictactoe::engine::{
    network::{CHANNELS, FEATURES, HIDDEN, Head, ROW_UNIT, SUM_SCALE, THRESHOLD, add_scaled, dot},
    position::{SHAPES, Shape},
};

/// Weights, or anything else with a number for each weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub rows: [[f32; CHANNELS]; SHAPES],
    pub head: Head,
}

impl Model {
    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// A position as the network sees it, and what the network should say.
#[derive(Default)]
pub struct Example {
    /// The shapes around each empty cell, for the mover and the opponent. Candidate moves first.
    pub cells: Vec<[[Shape; 4]; 2]>,
    pub candidates: usize,
    pub best: Option<usize>,
    pub chance: f32,
}

/// Cross-entropies, added up over examples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    value: f64,
    moves: f64,
    examples: u32,
}

impl std::ops::Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            moves: self.moves + other.moves,
            examples: self.examples + other.examples,
        }
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let examples = f64::from(self.examples);
        write!(f, "value loss {:.4}, move loss {:.4}", self.value / examples, self.moves / examples)
    }
}

/// How much the choice of move counts beside the value.
const MOVE_WEIGHT: f32 = 0.15;

/// Runs the model on one example, and adds the gradient of the loss to `gradient`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn backpropagate(model: &Model, example: &Example, gradient: &mut Model) -> Loss {
    let mut features = Vec::with_capacity(example.cells.len());
    let mut input = [0.0; FEATURES];
    for cell in &example.cells {
        let seen = cell_features(model, cell);
        add_scaled(&mut input, &seen, SUM_SCALE);
        features.push(seen);
    }
    let hidden = model.head.hidden_layer(&input);
    let taste = model.head.taste(&hidden);
    let chance = 1.0 / (1.0 + (-dot(&hidden, &model.head.value)).exp());

    let mut move_errors = vec![0.0; features.len()];
    let mut move_loss = 0.0;
    let mut taste_error = [0.0; FEATURES];
    if let Some(best) = example.best {
        let errors = &mut move_errors[..example.candidates];
        for (error, seen) in errors.iter_mut().zip(&features) {
            *error = dot(seen, &taste);
        }
        move_loss = softmax_error(errors, best);
        for (&error, seen) in errors.iter().zip(&features) {
            add_scaled(&mut taste_error, seen, error);
        }
    }
    let errors = (chance - example.chance, &taste_error);
    let sum_error = through_head(&model.head, &input, &hidden, errors, &mut gradient.head);
    for ((cell, seen), move_error) in example.cells.iter().zip(&features).zip(move_errors) {
        let mut error = sum_error;
        add_scaled(&mut error, &taste, move_error);
        for feature in 0..FEATURES {
            error[feature] = if seen[feature] > 0.0 { error[feature] } else { 0.0 };
        }
        for (shapes, error) in cell.iter().zip(error.as_chunks().0) {
            for shape in shapes {
                add_scaled(&mut gradient.rows[shape.index()], error, 1.0);
            }
        }
    }
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    let value_loss = -example.chance * chance.ln() - (1.0 - example.chance) * (1.0 - chance).ln();
    Loss { value: value_loss.into(), moves: move_loss.into(), examples: 1 }
}

#[inline(always)]
fn cell_features(model: &Model, cell: &[[Shape; 4]; 2]) -> [f32; FEATURES] {
    let mut features = [-f32::from(THRESHOLD) / ROW_UNIT; FEATURES];
    for (shapes, half) in cell.iter().zip(features.as_chunks_mut().0) {
        for shape in shapes {
            add_scaled(half, &model.rows[shape.index()], 1.0);
        }
    }
    for feature in &mut features {
        *feature = if *feature > 0.0 { *feature } else { 0.0 };
    }
    features
}

/// Turns each move's promise into its error, and returns the loss.
fn softmax_error(moves: &mut [f32], best: usize) -> f32 {
    let top = moves.iter().copied().fold(f32::MIN, f32::max);
    let lag = top - moves[best];
    moves.iter_mut().for_each(|promise| *promise = (*promise - top).max(-30.0).exp());
    let total: f32 = moves.iter().sum();
    moves.iter_mut().for_each(|odds| *odds *= MOVE_WEIGHT / total);
    moves[best] -= MOVE_WEIGHT;
    lag + total.ln()
}

/// Adds the head's gradient, and returns the error that every cell's features share.
#[inline(always)]
fn through_head(
    head: &Head,
    input: &[f32; FEATURES],
    hidden: &[f32; HIDDEN],
    (value_error, taste_error): (f32, &[f32; FEATURES]),
    gradient: &mut Head,
) -> [f32; FEATURES] {
    add_scaled(&mut gradient.value, hidden, value_error);
    add_scaled(&mut gradient.taste_bias, taste_error, 1.0);
    let mut hidden_error = [0.0; HIDDEN];
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        add_scaled(&mut gradient.taste[unit], taste_error, hidden[unit]);
        hidden_error[unit] = value_error * head.value[unit] + dot(&head.taste[unit], taste_error);
    }
    add_scaled(&mut gradient.hidden_bias, &hidden_error, 1.0);
    let mut sum_error = [0.0; FEATURES];
    for feature in 0..FEATURES {
        add_scaled(&mut gradient.hidden[feature], &hidden_error, input[feature]);
        sum_error[feature] = dot(&head.hidden[feature], &hidden_error) * SUM_SCALE;
    }
    sum_error
}
