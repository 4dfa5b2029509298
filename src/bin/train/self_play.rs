//! Games of the search against itself, and the training samples that they yield.

use std::{iter::repeat_n, ops::Range};

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tictactoe::{
    engine::{
        Limits,
        network::{Evaluator, Network},
        opening::even_opening,
        position::{Point, Position, Tactics},
        search::Search,
    },
    game::{Mark, Rule, Rules, Size},
};

/// The side of the board, K and the rule, and how many games in a hundred have them.
pub const VARIANTS: [(usize, usize, Rule, usize); 7] = [
    (15, 5, Rule::Freestyle, 62),
    (15, 5, Rule::Renju, 20),
    (15, 5, Rule::Standard, 5),
    (20, 5, Rule::Freestyle, 6),
    (11, 5, Rule::Freestyle, 4),
    (9, 5, Rule::Freestyle, 1),
    (19, 6, Rule::Freestyle, 2),
];
/// Games that last longer are nearly always drawn, and teach little.
const LONGEST_GAME: usize = 110;
/// How often a lesser move is played, so that the network also meets what a search meets.
const EXPLORATION: f64 = 0.06;
/// Such a move is one of so many with the highest policy.
const EXPLORED_MOVES: usize = 10;
/// The λ of TD(λ): how much of a value target comes from what followed, and not from the position's
/// own search.
const TD_LAMBDA: f32 = 0.7;

#[derive(Serialize, Deserialize)]
pub struct SelfPlayGame {
    /// Its place in [`VARIANTS`].
    pub variant: usize,
    pub moves: Vec<u16>,
    pub samples: Vec<Sample>,
}

/// What the network should say after `ply` moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    pub ply: usize,
    /// The mover's expected score.
    pub chance: f32,
    /// None when every move loses.
    pub best: Option<u16>,
}

/// A sample while its game goes on.
#[derive(Clone, Copy)]
struct Turn {
    sample: Sample,
    mover: Mark,
    /// Whether the move played was not the search's.
    explored: bool,
}

pub fn rules(variant: usize) -> Rules {
    let (side, win, rule, _) = VARIANTS[variant];
    let rules = Size::new(side, side).and_then(|size| Rules::new(size, win)?.under(rule));
    rules.expect("every variant can be played")
}

/// Plays one game for each seed.
pub fn play(network: &Network, seeds: Range<usize>, nodes: u64) -> Vec<SelfPlayGame> {
    seeds.into_par_iter().map(|seed| play_one(network, seed, nodes)).collect()
}

fn play_one(network: &Network, seed: usize, nodes: u64) -> SelfPlayGame {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
    let mut shares = (0..VARIANTS.len()).flat_map(|variant| repeat_n(variant, VARIANTS[variant].3));
    let variant = shares.nth(seed % 100).expect("the shares add up to a hundred");
    let mut search = Search::new(network);
    let opening = even_opening(rules(variant), 0.25, nodes / 4, &mut search, &mut rng);
    let mut position = Position::from(&opening);
    let mut moves: Vec<_> = opening.moves().iter().map(|&cell| Point::from(cell)).collect();
    let mut turns = Vec::new();
    while position.ply() < LONGEST_GAME {
        let point = match position.tactics() {
            Tactics::Wins(..) | Tactics::Loses | Tactics::Full => break,
            Tactics::Block(point) => point,
            Tactics::Defend | Tactics::Free => {
                let choice = search.run(&position, &Limits::nodes(nodes));
                let best = (!choice.estimate.sees_loss()).then_some(choice.point.index() as u16);
                let sample = Sample { ply: position.ply(), chance: choice.estimate.chance(), best };
                let point = if rng.random_bool(EXPLORATION) {
                    exploring_move(network, &position, &mut rng)
                } else {
                    choice.point
                };
                turns.push(Turn {
                    sample,
                    mover: position.to_move(),
                    explored: point != choice.point,
                });
                point
            }
        };
        position.play(point);
        moves.push(point);
    }
    apply_td_lambda(&mut turns);
    SelfPlayGame {
        variant,
        moves: moves.iter().map(|point| point.index() as u16).collect(),
        samples: turns.iter().map(|turn| turn.sample).collect(),
    }
}

fn exploring_move(network: &Network, position: &Position, rng: &mut impl Rng) -> Point {
    let mut ranked = Evaluator::new(network, position).ranked(position, position.root_moves());
    ranked.truncate(EXPLORED_MOVES);
    ranked.choose(rng).expect("the board is not full").point
}

/// Mixes each value target with the next, from the end back. What follows an exploring move says
/// nothing of the position before it.
fn apply_td_lambda(turns: &mut [Turn]) {
    for index in (1..turns.len()).rev() {
        let next = turns[index];
        let turn = &mut turns[index - 1];
        if !turn.explored {
            let later = if next.mover == turn.mover {
                next.sample.chance
            } else {
                1.0 - next.sample.chance
            };
            turn.sample.chance += TD_LAMBDA * (later - turn.sample.chance);
        }
    }
}
