use std::collections::BTreeSet;

use bytemuck::bytes_of;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use tictactoe::{
    engine::{
        network::{CHANNELS, EMBEDDING_SCALE, Evaluator, FEATURES, HIDDEN, Network, dot},
        position::{Position, SHAPES, Shape},
    },
    game::{Rule, Rules},
};

use crate::{
    example::Example,
    model::{Model, POLICY_WEIGHT, backpropagate},
    run::Run,
    trainer::Trainer,
};

/// Random clusters of stones, for exact shapes and coarse ones, with either side to move.
fn examples() -> Vec<(Position, Example)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let coarse: Vec<_> = Shape::all().map(Shape::coarsened).collect();
    let mut examples = Vec::new();
    for (size, win, rule) in
        [("15", 5, Rule::Renju), ("9", 5, Rule::Freestyle), ("11", 6, Rule::Freestyle)]
    {
        let rules = Rules::new(size.parse().unwrap(), win).unwrap().under(rule).unwrap();
        let mut position = Position::new(rules);
        for _ in 0..7 {
            position.play(*Vec::from_iter(position.root_moves()).choose(&mut rng).unwrap());
            let best = Vec::from_iter(position.candidates()).choose(&mut rng).copied();
            let mut example = Example::default();
            example.load(&position, best, rng.random(), &coarse);
            examples.push((position.clone(), example));
        }
    }
    examples
}

/// The shipped weights, each embedding moved by up to `noise` of a quantisation step.
fn shipped_model(noise: f32) -> Box<Model> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let network = Network::embedded();
    let mut model: Box<Model> = bytemuck::zeroed_box();
    for (own, part) in model.parts.iter_mut().zip(&network.parts) {
        for (exact, rounded) in own.embeddings.iter_mut().zip(&part.embeddings) {
            *exact = rounded.map(|weight| {
                (f32::from(weight) + rng.random_range(-noise..=noise)) / EMBEDDING_SCALE
            });
        }
        own.head = part.head;
    }
    model
}

/// The greatest differences in value and in policy between a model and its quantised network.
fn quantisation_errors(model: &Model) -> (f32, f32) {
    let network = model.quantised();
    let mut value_error = 0f32;
    let mut policy_error = 0f32;
    for (position, example) in examples() {
        let exact = model.forward(&example);
        let mut evaluator = Evaluator::new(&network, &position);
        value_error = value_error.max((evaluator.value(&position) - exact.value).abs());
        let ranked = evaluator.ranked(&position, position.candidates());
        for (point, features) in position.candidates().into_iter().zip(&exact.features) {
            let score = ranked.iter().find(|scored| scored.point == point).unwrap().score;
            policy_error = policy_error.max((score - dot(features, &exact.policy_weights)).abs());
        }
    }
    (value_error, policy_error)
}

#[test]
fn the_engine_computes_what_the_model_does_from_weights_that_need_no_rounding() {
    // The engine still rounds the policy weights that the hidden layer gives.
    let (value, policy) = quantisation_errors(&shipped_model(0.0));
    assert!(value < 1e-4 && policy < 0.03, "value {value}, policy {policy}");
}

#[test]
fn quantisation_rounds_to_the_nearest_step_and_changes_little() {
    assert!(bytes_of(&*shipped_model(0.49).quantised()) == bytes_of(Network::embedded()));
    let (value, policy) = quantisation_errors(Trainer::new().model());
    assert!(value < 0.03 && policy < 0.2, "value {value}, policy {policy}");
}

/// The weights of the mover's part.
fn numbers<'a>(model: &'a mut Model, example: &Example) -> &'a mut [f32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(&mut model.parts[example.roles[0] as usize]))
}

#[test]
fn a_run_that_is_stopped_goes_on_to_the_same_weights() {
    let weights = |stops: &[u32]| {
        let folder = tempfile::TempDir::new().unwrap();
        for &rounds in stops {
            let mut run = Run::open(folder.path()).unwrap();
            while run.rounds < rounds {
                crate::play_round(&mut run, 16, 50).unwrap();
            }
        }
        Run::open(folder.path()).unwrap().trainer.state().to_vec()
    };
    assert!(weights(&[2]) == weights(&[1, 2]) && weights(&[1]) != Trainer::new().state());
}

#[test]
fn gradients_agree_with_finite_differences() {
    const STEP: f32 = 3e-4;
    // With noise, few features lie exactly on the ReLU's corner, where there is no derivative.
    let mut model = shipped_model(0.5);
    let mut scratch: Box<Model> = bytemuck::zeroed_box();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let layers = [
        ("embeddings", SHAPES * CHANNELS),
        ("hidden", FEATURES * HIDDEN),
        ("hidden bias", HIDDEN),
        ("value", HIDDEN),
        ("policy", HIDDEN * FEATURES),
        ("policy bias", FEATURES),
    ];
    for (_, example) in examples().iter().skip(3).step_by(3) {
        let mut gradient: Box<Model> = bytemuck::zeroed_box();
        backpropagate(&model, example, &mut gradient);
        let gradient = &numbers(&mut gradient, example)[..];
        let shapes = example.cells.as_flattened().as_flattened();
        let shapes: BTreeSet<_> = shapes.iter().map(|shape| shape.index()).collect();
        let mut start = 0;
        for (layer, length) in layers {
            // Most embeddings play no part in one example.
            let in_use = |weight: &usize| {
                *weight >= SHAPES * CHANNELS || shapes.contains(&(weight / CHANNELS))
            };
            let weights: Vec<_> = (start..start + length).filter(in_use).collect();
            start += length;
            // Compared as vectors, so that one step across a ReLU's corner does not decide.
            let mut squared_error = 0.0;
            let mut squared_length = 0.0;
            for &weight in weights.sample(&mut rng, 200) {
                let original = numbers(&mut model, example)[weight];
                let [above, below] = [STEP, -STEP].map(|step| {
                    numbers(&mut model, example)[weight] = original + step;
                    let loss = backpropagate(&model, example, &mut scratch);
                    loss.value + f64::from(POLICY_WEIGHT) * loss.policy
                });
                numbers(&mut model, example)[weight] = original;
                let slope = (above - below) as f32 / (2.0 * STEP);
                squared_error += (slope - gradient[weight]).powi(2);
                squared_length += slope.powi(2);
            }
            let error = (squared_error / squared_length).sqrt();
            assert!(error < 0.06, "{layer}: relative error {error}");
        }
        assert_eq!(start, gradient.len());
    }
}
