//! Gradient descent with AdamW.
//!
//! The embeddings are factorised: an exact shape's is its coarse shape's plus a correction that it
//! shares with its mirror image. Rare shapes so borrow from common ones, and the coarse embeddings
//! can play other K alone.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tictactoe::engine::{
    network::{CHANNELS, EMBEDDING_SCALE, add_scaled},
    position::{Point, Position, SHAPES, Shape},
};

use crate::{
    example::Example,
    model::{Loss, Model, backpropagate},
    self_play::{SIDES, Sample, SelfPlayGame, rules},
};

const BATCH: usize = 1_024;
/// A batch is always split this many ways, so the result does not depend on the cores.
const WORKERS: usize = 2;
/// One example in this many is shown with coarse shapes only.
const COARSE_EVERY: usize = 10;
/// The weight decay of the corrections.
const CORRECTION_DECAY: f32 = 0.3;
/// That of all other weights.
const DECAY: f32 = 0.01;
/// Adam's 1 − β₁.
const MOMENTUM_RATE: f32 = 0.1;
/// Adam's 1 − β₂.
const VARIANCE_RATE: f32 = 0.005;
/// Adam's ε.
const EPSILON: f32 = 0.01;

pub struct Trainer {
    /// Coarse embeddings, corrections and the head.
    parameters: Box<Model>,
    momentum: Box<Model>,
    variance: Box<Model>,
    /// The weights as the network uses them.
    model: Box<Model>,
    /// The coarse shape of each shape that holds a stone.
    coarse: Vec<Option<Shape>>,
    rng: Xoshiro256PlusPlus,
}

/// One thread's scratch space.
struct Worker {
    gradient: Box<Model>,
    boards: HashMap<usize, Position>,
    example: Example,
}

impl Trainer {
    pub fn new() -> Self {
        let mut trainer = Self {
            parameters: bytemuck::zeroed_box(),
            momentum: bytemuck::zeroed_box(),
            variance: bytemuck::zeroed_box(),
            model: bytemuck::zeroed_box(),
            coarse: Shape::all().map(Shape::coarsened).collect(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        };
        for (index, number) in trainer.parameters.numbers().iter_mut().enumerate() {
            if !is_correction(&trainer.coarse, index / CHANNELS) {
                *number = trainer.rng.random_range(-0.15..0.2);
            }
        }
        trainer.variance.numbers().fill(1.0);
        trainer.assemble();
        trainer
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Learns from so many random positions, at a rate that falls from `first` to `last`.
    pub fn fit(&mut self, games: &[SelfPlayGame], examples: usize, first: f32, last: f32) -> Loss {
        let samples: Vec<_> = samples(games).collect();
        let mut workers: Vec<_> = (0..WORKERS).map(|_| Worker::new()).collect();
        let mut loss = Loss::default();
        let steps = examples / BATCH;
        for step in 0..steps {
            let batch: Vec<_> =
                (0..BATCH).map(|_| samples[self.rng.random_range(0..samples.len())]).collect();
            let shares = workers.par_iter_mut().zip(batch.par_chunks(BATCH / WORKERS));
            let share_loss = shares.map(|(worker, share)| worker.learn(self, share, true));
            loss = loss + share_loss.reduce(Loss::default, |a, b| a + b);
            let mut gradient = self.collect_gradient(&mut workers);
            self.adamw_step(&mut gradient, first + (last - first) * step as f32 / steps as f32);
        }
        loss
    }

    /// The loss on some games, without learning from them.
    pub fn test(&self, games: &[SelfPlayGame]) -> Loss {
        Worker::new().learn(self, &samples(games).collect::<Vec<_>>(), false)
    }

    /// Moves the workers' gradients onto the parameters that the model is assembled from.
    fn collect_gradient(&self, workers: &mut [Worker]) -> Box<Model> {
        let mut gradient: Box<Model> = bytemuck::zeroed_box();
        for worker in workers {
            for (shape, row) in Shape::all().zip(&worker.gradient.embeddings) {
                for source in sources(&self.coarse, shape) {
                    add_scaled(&mut gradient.embeddings[source], row, 1.0);
                }
            }
            let heads = gradient.numbers().iter_mut().zip(worker.gradient.numbers());
            for (total, share) in heads.skip(SHAPES * CHANNELS) {
                *total += *share;
            }
            worker.gradient.numbers().fill(0.0);
        }
        gradient
    }

    fn adamw_step(&mut self, gradient: &mut Model, rate: f32) {
        let weights = self.parameters.numbers().as_chunks_mut::<CHANNELS>().0;
        let momentum = self.momentum.numbers().as_chunks_mut::<CHANNELS>().0;
        let variance = self.variance.numbers().as_chunks_mut::<CHANNELS>().0;
        for (row, slopes) in gradient.numbers().as_chunks::<CHANNELS>().0.iter().enumerate() {
            let decay = if is_correction(&self.coarse, row) { CORRECTION_DECAY } else { DECAY };
            let weights = &mut weights[row];
            let momentum = &mut momentum[row];
            let variance = &mut variance[row];
            for (lane, slope) in slopes.iter().enumerate() {
                // The tiny terms keep unused weights clear of slow subnormal numbers.
                momentum[lane] += MOMENTUM_RATE * (slope + 1e-12 - momentum[lane]);
                variance[lane] += VARIANCE_RATE * (slope * slope + 1e-12 - variance[lane]);
                let step = momentum[lane] / (variance[lane].sqrt() + EPSILON);
                weights[lane] -= rate * (step + decay * weights[lane]);
            }
        }
        self.assemble();
    }

    /// Builds the model from the parameters, within the range that quantisation can hold.
    fn assemble(&mut self) {
        const LIMIT: f32 = i8::MAX as f32 / EMBEDDING_SCALE;
        for (shape, row) in Shape::all().zip(&mut self.model.embeddings) {
            *row = [0.0; CHANNELS];
            for source in sources(&self.coarse, shape) {
                add_scaled(row, &self.parameters.embeddings[source], 1.0);
            }
            *row = row.map(|weight| weight.clamp(-LIMIT, LIMIT));
        }
        self.model.head = self.parameters.head;
    }
}

fn is_correction(coarse: &[Option<Shape>], row: usize) -> bool {
    coarse.get(row).is_some_and(|coarse| coarse.map(Shape::index) != Some(row))
}

/// The rows of parameters that add up to a shape's embedding.
fn sources(coarse: &[Option<Shape>], shape: Shape) -> impl Iterator<Item = usize> + use<> {
    let sources = match coarse[shape.index()] {
        None => [None, None],
        Some(coarse) if coarse == shape => [Some(coarse.index()), None],
        Some(coarse) => [Some(coarse.index()), Some(shape.index().min(shape.mirrored().index()))],
    };
    sources.into_iter().flatten()
}

fn samples(games: &[SelfPlayGame]) -> impl Iterator<Item = (&SelfPlayGame, &Sample)> {
    games.iter().flat_map(|game| game.samples.iter().map(move |sample| (game, sample)))
}

impl Worker {
    fn new() -> Self {
        Self {
            gradient: bytemuck::zeroed_box(),
            boards: SIDES.iter().map(|&side| (side, Position::new(rules(side)))).collect(),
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
        let position = self.boards.get_mut(&game.side).expect("a side from SIDES");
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
