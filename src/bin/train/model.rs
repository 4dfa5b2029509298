//! The network in floating point, with its gradient.

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;
use strum::VariantArray;
use tictactoe::engine::{
    network::{
        ACCUMULATOR_SCALE, CHANNELS, EMBEDDING_SCALE, FEATURES, HIDDEN, Head, Network,
        RELU_THRESHOLD, Role, add_scaled, dot,
    },
    position::SHAPES,
};

use crate::example::{CellInput, Example};

/// How much the policy's loss counts beside the value's.
pub const POLICY_WEIGHT: f32 = 0.15;

/// Weights, or anything else with a number for each weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    pub parts: [Part; Role::VARIANTS.len()],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Part {
    pub embeddings: [[f32; CHANNELS]; SHAPES],
    pub head: Head,
}

/// What a forward pass computes, layer by layer.
pub struct Activations {
    /// Of each of the example's cells.
    pub features: Vec<[f32; FEATURES]>,
    accumulator: [f32; FEATURES],
    hidden: [f32; HIDDEN],
    pub policy_weights: [f32; FEATURES],
    /// The log-odds that the mover wins.
    pub value: f32,
}

impl Model {
    pub fn rows(&mut self) -> &mut [[f32; CHANNELS]] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The weights as the engine takes them.
    pub fn quantised(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        for (part, own) in network.parts.iter_mut().zip(&self.parts) {
            for (rounded, exact) in part.embeddings.iter_mut().zip(&own.embeddings) {
                *rounded = exact.map(|weight| (weight * EMBEDDING_SCALE).round() as i8);
            }
            part.head = own.head;
        }
        network
    }

    #[inline(always)]
    pub fn forward(&self, example: &Example) -> Activations {
        let mut features = Vec::with_capacity(example.cells.len());
        let mut accumulator = [0.0; FEATURES];
        for cell in &example.cells {
            let cell_features = self.cell_features(cell, example.roles);
            add_scaled(&mut accumulator, &cell_features, ACCUMULATOR_SCALE);
            features.push(cell_features);
        }
        let head = &self.parts[example.roles[0] as usize].head;
        let hidden = head.hidden_layer(&accumulator);
        let policy_weights = head.policy_weights(&hidden);
        let value = dot(&hidden, &head.value);
        Activations { features, accumulator, hidden, policy_weights, value }
    }

    #[inline(always)]
    fn cell_features(&self, cell: &CellInput, roles: [Role; 2]) -> [f32; FEATURES] {
        let mut features = [-f32::from(RELU_THRESHOLD) / EMBEDDING_SCALE; FEATURES];
        for ((shapes, role), half) in cell.iter().zip(roles).zip(features.as_chunks_mut().0) {
            for shape in shapes {
                add_scaled(half, &self.parts[role as usize].embeddings[shape.index()], 1.0);
            }
        }
        for feature in &mut features {
            *feature = if *feature > 0.0 { *feature } else { 0.0 };
        }
        features
    }
}

/// Cross-entropies, added up over examples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    examples: u32,
}

impl std::ops::Add for Loss {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            policy: self.policy + other.policy,
            examples: self.examples + other.examples,
        }
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let examples = f64::from(self.examples);
        write!(
            f,
            "value loss {:.4}, policy loss {:.4}",
            self.value / examples,
            self.policy / examples
        )
    }
}

/// Runs the model on one example, and adds the gradient of the loss to `gradient`. Here an "error"
/// is the derivative of the loss by the thing named.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn backpropagate(model: &Model, example: &Example, gradient: &mut Model) -> Loss {
    let activations = model.forward(example);
    let Activations { features, policy_weights, value, .. } = &activations;
    let chance = 1.0 / (1.0 + (-value).exp());

    let mut logit_errors = vec![0.0; features.len()];
    let mut policy_loss = 0.0;
    let mut policy_error = [0.0; FEATURES];
    if let Some(best) = example.best {
        let logits = &mut logit_errors[..example.candidates];
        for (logit, cell_features) in logits.iter_mut().zip(features) {
            *logit = dot(cell_features, policy_weights);
        }
        policy_loss = softmax_cross_entropy(logits, best);
        for (&error, cell_features) in logit_errors[..example.candidates].iter().zip(features) {
            add_scaled(&mut policy_error, cell_features, error);
        }
    }
    let value_error = chance - example.chance;
    let mover = example.roles[0] as usize;
    let (head, head_gradient) = (&model.parts[mover].head, &mut gradient.parts[mover].head);
    let shared_error = through_head(head, &activations, value_error, &policy_error, head_gradient);
    for ((cell, cell_features), logit_error) in example.cells.iter().zip(features).zip(logit_errors)
    {
        let mut error = shared_error;
        add_scaled(&mut error, policy_weights, logit_error);
        // The ReLU passes nothing back where it gave zero.
        for feature in 0..FEATURES {
            error[feature] = if cell_features[feature] > 0.0 { error[feature] } else { 0.0 };
        }
        for ((shapes, role), error) in cell.iter().zip(example.roles).zip(error.as_chunks().0) {
            let embeddings = &mut gradient.parts[role as usize].embeddings;
            for shape in shapes {
                add_scaled(&mut embeddings[shape.index()], error, 1.0);
            }
        }
    }
    let chance = chance.clamp(1e-6, 1.0 - 1e-6);
    let value_loss = -example.chance * chance.ln() - (1.0 - example.chance) * (1.0 - chance).ln();
    Loss { value: value_loss.into(), policy: policy_loss.into(), examples: 1 }
}

/// Returns the loss, and replaces each logit with its weighted error.
fn softmax_cross_entropy(logits: &mut [f32], best: usize) -> f32 {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let gap = top - logits[best];
    for logit in logits.iter_mut() {
        *logit = (*logit - top).max(-30.0).exp();
    }
    let total: f32 = logits.iter().sum();
    for odds in logits.iter_mut() {
        *odds *= POLICY_WEIGHT / total;
    }
    logits[best] -= POLICY_WEIGHT;
    gap + total.ln()
}

/// Adds the head's gradient, and returns the error that every cell's features share.
#[inline(always)]
fn through_head(
    head: &Head,
    Activations { accumulator, hidden, .. }: &Activations,
    value_error: f32,
    policy_error: &[f32; FEATURES],
    gradient: &mut Head,
) -> [f32; FEATURES] {
    add_scaled(&mut gradient.value, hidden, value_error);
    add_scaled(&mut gradient.policy_bias, policy_error, 1.0);
    let mut hidden_error = [0.0; HIDDEN];
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        add_scaled(&mut gradient.policy[unit], policy_error, hidden[unit]);
        hidden_error[unit] = value_error * head.value[unit] + dot(&head.policy[unit], policy_error);
    }
    add_scaled(&mut gradient.hidden_bias, &hidden_error, 1.0);
    let mut shared_error = [0.0; FEATURES];
    for feature in 0..FEATURES {
        add_scaled(&mut gradient.hidden[feature], &hidden_error, accumulator[feature]);
        shared_error[feature] = dot(&head.hidden[feature], &hidden_error) * ACCUMULATOR_SCALE;
    }
    shared_error
}
