//! Gradient descent with AdamW.

use bytemuck::{Pod, Zeroable};
use multiversion::multiversion;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tictactoe::engine::{
    network::{CHANNELS, EMBEDDING_SCALE, add_scaled},
    position::{Point, Position, Shape},
};

use crate::{
    example::Example,
    factors::Factors,
    model::{Loss, Model, backpropagate},
    self_play::{Sample, SelfPlayGame, VARIANTS, rules},
};

const BATCH: usize = 2_048;
/// A batch is always split this many ways, so the result does not depend on the cores.
const WORKERS: usize = 2;
/// One example in this many is shown with coarse shapes only.
const COARSE_EVERY: usize = 12;
/// Adam's 1 − β₁.
const MOMENTUM_RATE: f32 = 0.1;
/// Adam's 1 − β₂.
const VARIANCE_RATE: f32 = 0.005;
/// Adam's ε.
const EPSILON: f32 = 0.01;

type Row = [f32; CHANNELS];

/// A row of parameters, and what Adam remembers of its gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    weights: Row,
    momentum: Row,
    variance: Row,
}

pub struct Trainer {
    factors: Factors,
    state: Vec<State>,
    /// The weights as the network uses them.
    model: Box<Model>,
    /// The coarse shape of each shape that holds a stone.
    coarse: Vec<Option<Shape>>,
}

/// One thread's scratch space.
struct Worker {
    gradient: Box<Model>,
    /// An empty one for each variant.
    boards: Vec<Position>,
    example: Example,
}

impl Trainer {
    /// With random weights.
    pub fn new() -> Self {
        let (factors, mut rng) = (Factors::new(), Xoshiro256PlusPlus::seed_from_u64(0));
        let state = factors.parameters.iter().map(|parameter| {
            let weight = |_| if parameter.is_base { rng.random_range(-0.15..0.2) } else { 0.0 };
            State { weights: std::array::from_fn(weight), momentum: [0.0; _], variance: [1.0; _] }
        });
        let (state, coarse) = (state.collect(), Shape::all().map(Shape::coarsened).collect());
        let mut trainer = Self { factors, state, model: bytemuck::zeroed_box(), coarse };
        trainer.assemble();
        trainer
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// All that it has learnt, to go on from.
    pub fn state(&self) -> &[u8] {
        bytemuck::cast_slice(&self.state)
    }

    /// None if the bytes are not those of [`Self::state`].
    pub fn restored(bytes: &[u8]) -> Option<Self> {
        let mut trainer = Self::new();
        let state: &mut [u8] = bytemuck::cast_slice_mut(&mut trainer.state);
        (state.len() == bytes.len()).then(|| state.copy_from_slice(bytes))?;
        trainer.assemble();
        Some(trainer)
    }

    /// Learns from so many random positions, at a rate that falls from the first to the last.
    pub fn fit(
        &mut self,
        games: &[SelfPlayGame],
        examples: usize,
        [first, last]: [f32; 2],
        rng: &mut impl Rng,
    ) -> Loss {
        let samples: Vec<_> = samples(games).collect();
        let mut workers: Vec<_> = (0..WORKERS).map(|_| Worker::new()).collect();
        let mut gradient = vec![[0.0; CHANNELS]; self.state.len()];
        let mut loss = Loss::default();
        let steps = examples / BATCH;
        for step in 0..steps {
            let batch: Vec<_> =
                (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            let shares = workers.par_iter_mut().zip(batch.par_chunks(BATCH / WORKERS));
            let share_loss = shares.map(|(worker, share)| worker.learn(self, share, true));
            loss = loss + share_loss.reduce(Loss::default, |a, b| a + b);
            for worker in &mut workers {
                collect_gradient(&self.factors, &mut worker.gradient, &mut gradient);
            }
            let rate = first + (last - first) * step as f32 / steps as f32;
            adamw_step(&self.factors, &mut self.state, &mut gradient, rate);
            self.assemble();
        }
        loss
    }

    /// The loss on some games, without learning from them.
    pub fn test(&self, games: &[SelfPlayGame]) -> Loss {
        Worker::new().learn(self, &samples(games).collect::<Vec<_>>(), false)
    }

    fn assemble(&mut self) {
        assemble(&self.factors, &self.state, &mut self.model);
    }
}

/// Builds the model from the parameters, within the range that quantisation can hold.
#[multiversion(targets("x86_64+avx2"))]
fn assemble(factors: &Factors, state: &[State], model: &mut Model) {
    const LIMIT: f32 = i8::MAX as f32 / EMBEDDING_SCALE;
    for (row, sources) in model.rows().iter_mut().zip(&factors.sources) {
        *row = [0.0; CHANNELS];
        for &source in sources {
            add_scaled(row, &state[source].weights, 1.0);
        }
    }
    for part in &mut model.parts {
        for weight in part.embeddings.as_flattened_mut() {
            *weight = weight.clamp(-LIMIT, LIMIT);
        }
    }
}

/// Moves a gradient of the model onto the parameters that the model is assembled from.
#[multiversion(targets("x86_64+avx2"))]
fn collect_gradient(factors: &Factors, from: &mut Model, to: &mut [Row]) {
    for (row, sources) in from.rows().iter_mut().zip(&factors.sources) {
        let row = std::mem::replace(row, [0.0; CHANNELS]);
        // Most shapes are not in a batch.
        if row.iter().fold(0, |bits, slope| bits | slope.to_bits()) != 0 {
            sources.iter().for_each(|&source| add_scaled(&mut to[source], &row, 1.0));
        }
    }
}

/// It leaves the gradient zero.
#[multiversion(targets("x86_64+avx2"))]
fn adamw_step(factors: &Factors, state: &mut [State], gradient: &mut [Row], rate: f32) {
    for ((state, slopes), parameter) in state.iter_mut().zip(gradient).zip(&factors.parameters) {
        let State { weights, momentum, variance } = state;
        for (lane, slope) in std::mem::replace(slopes, [0.0; CHANNELS]).into_iter().enumerate() {
            // The tiny terms keep unused weights clear of slow subnormal numbers.
            momentum[lane] += MOMENTUM_RATE * (slope + 1e-12 - momentum[lane]);
            variance[lane] += VARIANCE_RATE * (slope * slope + 1e-12 - variance[lane]);
            let step = momentum[lane] / (variance[lane].sqrt() + EPSILON);
            weights[lane] -= rate * (step + parameter.decay * weights[lane]);
        }
    }
}

fn samples(games: &[SelfPlayGame]) -> impl Iterator<Item = (&SelfPlayGame, &Sample)> {
    games.iter().flat_map(|game| game.samples.iter().map(move |sample| (game, sample)))
}

impl Worker {
    fn new() -> Self {
        Self {
            gradient: bytemuck::zeroed_box(),
            boards: (0..VARIANTS.len()).map(|variant| Position::new(rules(variant))).collect(),
            example: Example::default(),
        }
    }

    fn learn(
        &mut self,
        trainer: &Trainer,
        samples: &[(&SelfPlayGame, &Sample)],
        with_coarse: bool,
    ) -> Loss {
        let mut loss = Loss::default();
        for (index, (game, sample)) in samples.iter().enumerate() {
            self.load(game, sample, &trainer.coarse);
            if with_coarse && index.is_multiple_of(COARSE_EVERY) {
                self.example.coarsen(&trainer.coarse);
            }
            loss = loss + backpropagate(&trainer.model, &self.example, &mut self.gradient);
        }
        loss
    }

    fn load(&mut self, game: &SelfPlayGame, sample: &Sample, coarse: &[Option<Shape>]) {
        let position = &mut self.boards[game.variant];
        let point = |index: u16| Point::from_index(index.into());
        for &index in &game.moves[..sample.ply] {
            position.play(point(index));
        }
        self.example.load(position, sample.best.map(point), sample.chance, coarse);
        while position.ply() > 0 {
            position.undo();
        }
    }
}
