//! Gradient descent with AdamW.
//!
//! An exact shape's row is its coarse shape's row plus a correction that it shares with its mirror
//! image. Rare shapes so borrow from common ones, and the coarse rows can play other K alone.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use tictactoe::engine::{
    network::{CHANNELS, Network, ROW_UNIT, add_scaled},
    position::{Point, Position, SHAPES, Shape},
};

use crate::{
    model::{Example, Loss, Model, backpropagate},
    self_play::{Lesson, Played, SIDES, rules},
};

const BATCH: usize = 1_024;
/// A batch is always split this many ways, so the result does not depend on the cores.
const PARTS: usize = 2;
/// One example in this many is shown with coarse shapes only.
const COARSE_EVERY: usize = 10;
/// How hard corrections are pulled towards zero.
const CORRECTION_DECAY: f32 = 0.3;
/// How hard all other weights are.
const DECAY: f32 = 0.01;

pub struct Learner {
    /// Coarse rows, corrections and the head.
    parameters: Box<Model>,
    momentum: Box<Model>,
    variance: Box<Model>,
    /// The rows as the network uses them.
    model: Box<Model>,
    /// The coarse shape of each shape that holds a stone.
    coarse: Vec<Option<Shape>>,
    rng: Xoshiro256PlusPlus,
}

/// One thread's scratch space.
struct Part {
    gradient: Box<Model>,
    boards: HashMap<usize, Position>,
    example: Example,
}

impl Learner {
    pub fn new() -> Self {
        let mut learner = Self {
            parameters: bytemuck::zeroed_box(),
            momentum: bytemuck::zeroed_box(),
            variance: bytemuck::zeroed_box(),
            model: bytemuck::zeroed_box(),
            coarse: Shape::all().map(Shape::coarsened).collect(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        };
        for (index, number) in learner.parameters.numbers().iter_mut().enumerate() {
            if !is_correction(&learner.coarse, index / CHANNELS) {
                *number = learner.rng.random_range(-0.15..0.2);
            }
        }
        learner.variance.numbers().fill(1.0);
        learner.assemble();
        learner
    }

    /// The weights as the engine takes them.
    pub fn network(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        for (whole, exact) in network.rows.iter_mut().zip(&self.model.rows) {
            *whole = exact.map(|weight| (weight * ROW_UNIT).round() as i8);
        }
        network.head = self.model.head;
        network
    }

    /// Learns from so many random positions, at a rate that falls from `first` to `last`.
    pub fn fit(&mut self, games: &[Played], examples: usize, first: f32, last: f32) -> Loss {
        let lessons: Vec<_> = lessons(games).collect();
        let mut parts: Vec<_> = (0..PARTS).map(|_| Part::new()).collect();
        let mut loss = Loss::default();
        let steps = examples / BATCH;
        for step in 0..steps {
            let batch: Vec<_> =
                (0..BATCH).map(|_| lessons[self.rng.random_range(0..lessons.len())]).collect();
            let shares = parts.par_iter_mut().zip(batch.par_chunks(BATCH / PARTS));
            let share_loss = shares.map(|(part, share)| part.learn(self, share, true));
            loss = loss + share_loss.reduce(Loss::default, |a, b| a + b);
            self.descend(&mut parts, first + (last - first) * step as f32 / steps as f32);
        }
        loss
    }

    /// The loss on some games, without learning from them.
    pub fn test(&self, games: &[Played]) -> Loss {
        Part::new().learn(self, &lessons(games).collect::<Vec<_>>(), false)
    }

    fn descend(&mut self, parts: &mut [Part], rate: f32) {
        let mut gradient: Box<Model> = bytemuck::zeroed_box();
        for part in parts {
            for (shape, row) in Shape::all().zip(&part.gradient.rows) {
                for source in sources(&self.coarse, shape) {
                    add_scaled(&mut gradient.rows[source], row, 1.0);
                }
            }
            let heads = gradient.numbers().iter_mut().zip(part.gradient.numbers());
            heads.skip(SHAPES * CHANNELS).for_each(|(total, share)| *total += *share);
            part.gradient.numbers().fill(0.0);
        }
        let weights = self.parameters.numbers().as_chunks_mut::<CHANNELS>().0;
        let momentum = self.momentum.numbers().as_chunks_mut::<CHANNELS>().0;
        let variance = self.variance.numbers().as_chunks_mut::<CHANNELS>().0;
        for (row, slopes) in gradient.numbers().as_chunks::<CHANNELS>().0.iter().enumerate() {
            let decay = if is_correction(&self.coarse, row) { CORRECTION_DECAY } else { DECAY };
            let (weights, momentum, variance) =
                (&mut weights[row], &mut momentum[row], &mut variance[row]);
            for (lane, slope) in slopes.iter().enumerate() {
                // The tiny terms keep unused weights clear of slow subnormal numbers.
                momentum[lane] += 0.1 * (slope + 1e-12 - momentum[lane]);
                variance[lane] += 0.005 * (slope * slope + 1e-12 - variance[lane]);
                let step = momentum[lane] / (variance[lane].sqrt() + 0.01);
                weights[lane] -= rate * (step + decay * weights[lane]);
            }
        }
        self.assemble();
    }

    fn assemble(&mut self) {
        const LIMIT: f32 = i8::MAX as f32 / ROW_UNIT;
        for (shape, row) in Shape::all().zip(&mut self.model.rows) {
            *row = [0.0; CHANNELS];
            for source in sources(&self.coarse, shape) {
                add_scaled(row, &self.parameters.rows[source], 1.0);
            }
            *row = row.map(|weight| weight.clamp(-LIMIT, LIMIT));
        }
        self.model.head = self.parameters.head;
    }
}

fn is_correction(coarse: &[Option<Shape>], row: usize) -> bool {
    coarse.get(row).is_some_and(|coarse| coarse.map(Shape::index) != Some(row))
}

/// The rows of parameters that add up to a shape's row.
fn sources(coarse: &[Option<Shape>], shape: Shape) -> impl Iterator<Item = usize> + use<> {
    let coarse = coarse[shape.index()];
    let correction = coarse
        .filter(|&coarse| coarse != shape)
        .map(|_| shape.index().min(shape.mirrored().index()));
    coarse.map(Shape::index).into_iter().chain(correction)
}

fn lessons(games: &[Played]) -> impl Iterator<Item = (&Played, &Lesson)> {
    games.iter().flat_map(|game| game.lessons.iter().map(move |lesson| (game, lesson)))
}

impl Part {
    fn new() -> Self {
        Self {
            gradient: bytemuck::zeroed_box(),
            boards: SIDES.iter().map(|&side| (side, Position::new(rules(side)))).collect(),
            example: Example::default(),
        }
    }

    fn learn(
        &mut self,
        learner: &Learner,
        lessons: &[(&Played, &Lesson)],
        with_coarse: bool,
    ) -> Loss {
        let mut loss = Loss::default();
        for (index, (game, lesson)) in lessons.iter().enumerate() {
            self.set_up(game, lesson, &learner.coarse);
            if with_coarse && index.is_multiple_of(COARSE_EVERY) {
                for shape in self.example.cells.as_flattened_mut().as_flattened_mut() {
                    *shape = learner.coarse[shape.index()].unwrap_or(*shape);
                }
            }
            loss = loss + backpropagate(&learner.model, &self.example, &mut self.gradient);
        }
        loss
    }

    fn set_up(&mut self, game: &Played, lesson: &Lesson, coarse: &[Option<Shape>]) {
        let position = self.boards.get_mut(&game.side).expect("a side from SIDES");
        let point = |index: u16| Point::from_index(index.into());
        game.moves[..lesson.ply].iter().for_each(|&index| position.play(point(index)));
        let (candidates, mover) = (position.candidates(), position.to_move());
        let shapes =
            |point| [mover, mover.other()].map(|mark| position.stars(point)[mark.index()].shapes());
        let example = &mut self.example;
        example.cells.clear();
        example.cells.extend(candidates.into_iter().map(shapes));
        example.candidates = example.cells.len();
        let others =
            position.empty_points().into_iter().filter(|&point| !candidates.contains(point));
        let sees_a_stone =
            |cell: &[[Shape; 4]; 2]| cell[0].iter().any(|shape| coarse[shape.index()].is_some());
        example.cells.extend(others.map(shapes).filter(sees_a_stone));
        example.best = lesson
            .best
            .and_then(|best| candidates.into_iter().position(|other| other == point(best)));
        example.chance = lesson.chance;
        (0..lesson.ply).for_each(|_| position.undo());
    }
}
