//! Games of the search against itself, and the lessons that they hold.

use std::ops::Range;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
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
    game::{Rules, Size},
};

/// The side of the board for successive games.
pub const SIDES: [usize; 10] = [15, 15, 15, 15, 20, 15, 15, 15, 15, 11];
/// Games that last longer are nearly always drawn, and teach little.
const LONGEST_GAME: usize = 110;
/// How often a lesser move is played, so that the network also meets what a search meets.
const EXPLORATION: f64 = 0.06;
/// How much of a position's target comes from what followed, and not from its own search.
const HINDSIGHT: f32 = 0.7;

/// One game.
#[derive(Serialize, Deserialize)]
pub struct Played {
    pub side: usize,
    pub moves: Vec<u16>,
    pub lessons: Vec<Lesson>,
}

/// What the network should say after `ply` moves.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lesson {
    pub ply: usize,
    /// The mover's expected score.
    pub chance: f32,
    /// None when every move loses.
    pub best: Option<u16>,
}

pub fn rules(side: usize) -> Rules {
    Rules::usual(Size::new(side, side).expect("a side from SIDES"))
}

/// Plays one game for each seed.
pub fn play(network: &Network, seeds: Range<usize>, nodes: u64) -> Vec<Played> {
    seeds.into_par_iter().map(|seed| play_one(network, seed, nodes)).collect()
}

fn play_one(network: &Network, seed: usize, nodes: u64) -> Played {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
    let side = SIDES[seed % SIDES.len()];
    let mut search = Search::new(network);
    let opening = even_opening(rules(side), 0.25, nodes / 4, &mut search, &mut rng);
    let mut position = Position::from(&opening);
    let mut moves: Vec<_> = opening.moves().iter().map(|&cell| Point::from(cell)).collect();
    let (mut lessons, mut followed) = (Vec::new(), Vec::new());
    while position.ply() < LONGEST_GAME {
        let point = match position.tactics() {
            Tactics::Wins(..) | Tactics::Loses | Tactics::Full => break,
            Tactics::Block(point) => point,
            Tactics::Defend | Tactics::Free => {
                let choice = search.run(&position, &Limits::nodes(nodes));
                let best = (!choice.estimate.sees_loss()).then_some(choice.point.index() as u16);
                lessons.push(Lesson {
                    ply: position.ply(),
                    chance: choice.estimate.chance(),
                    best,
                });
                let mut point = choice.point;
                if rng.random_bool(EXPLORATION) {
                    let ranked =
                        Evaluator::new(network).ranked(&position, position.sensible_moves());
                    point = ranked[..ranked.len().min(10)]
                        .choose(&mut rng)
                        .map_or(point, |rated| rated.point);
                }
                followed.push(point == choice.point);
                point
            }
        };
        position.play(point);
        moves.push(point);
    }
    add_hindsight(&mut lessons, &followed);
    Played { side, moves: moves.iter().map(|point| point.index() as u16).collect(), lessons }
}

/// Mixes each target with the next, wherever the best move was the one played.
fn add_hindsight(lessons: &mut [Lesson], followed: &[bool]) {
    for index in (1..lessons.len()).rev().filter(|index| followed[index - 1]) {
        let (next, lesson) = (lessons[index], &mut lessons[index - 1]);
        let same_mover = (next.ply - lesson.ply).is_multiple_of(2);
        let later = if same_mover { next.chance } else { 1.0 - next.chance };
        lesson.chance += HINDSIGHT * (later - lesson.chance);
    }
}
