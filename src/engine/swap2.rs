//! The computer's part in Swap2: it offers positions that favour neither side, and takes the better
//! side of those that it is offered.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Engine, Limits, Variation, Verdict, budget::Budget, position::Position, search::Estimate,
    time_policy,
};
use crate::game::{Duty, Game, Level, Mark, Turn};

/// An offer whose estimate is within this of even is answered with two more stones.
const EVEN: f32 = 0.04;
/// Offers are drawn at random, and each round searches the better half of them twice as deeply.
const OFFERS: usize = 64;
/// How far a stone of an offer may lie from the one before it.
const REACH: i8 = 4;

impl Engine {
    /// Whatever is next asked of the side to act; none if the game is over.
    pub fn turn(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        rng: &mut impl Rng,
    ) -> Option<Turn> {
        let Some(duty) = game.duty() else {
            return self.choose(game, level, limits, rng).map(Turn::Move);
        };
        // Below Best, work alone decides, so that a seed repeats a game.
        let nodes = if level == Level::BEST { u64::MAX } else { time_policy::SWAP2_NODES };
        let threads = if level == Level::BEST { limits.threads } else { Limits::ONE_THREAD };
        let limits = Limits { nodes: nodes.min(limits.nodes), threads, ..limits.clone() };
        let mut fresh = Self::default();
        let engine = if level == Level::BEST { self } else { &mut fresh };
        let mut position = Position::from(game);
        let budget = &mut engine.begin(&position, &limits);
        let offers = if level == Level::RANDOM { 1 } else { OFFERS };
        let may_add_two = match duty {
            Duty::Place(stones) => {
                return Some(Turn::Offer(engine.offer(game, stones, offers, budget, rng)?.moves));
            }
            Duty::Choose { may_add_two } => may_add_two,
        };
        let share = if may_add_two { time_policy::SWAP2_CHOICE } else { time_policy::ALL };
        let analysis =
            budget.with_share(share, |part| engine.analyze_position(&mut position, part));
        let for_o = if level == Level::RANDOM { rng.random() } else { analysis.verdict.chance() };
        if may_add_two && (for_o - 0.5).abs() < EVEN {
            let mut extended = game.clone();
            extended.extend_offer();
            if let Some(offer) = engine.offer(&extended, 2, offers, budget, rng) {
                return Some(Turn::Offer(offer.moves));
            }
        }
        match level {
            _ if for_o < 0.5 => Some(Turn::TakeX),
            Level::BEST => Some(Turn::Move(analysis.best)),
            _ => engine.choose(game, level, &limits, rng).map(Turn::Move),
        }
    }

    /// The stones that would finish an offer evenly, and the estimate after them.
    pub(super) fn even_offer(
        &mut self,
        game: &Game,
        stones: usize,
        limits: &Limits,
    ) -> Option<Variation> {
        let position = Position::from(game);
        let budget = &mut self.begin(&position, limits);
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(position.key());
        self.offer(game, stones, OFFERS, budget, rng)
    }

    /// The most even of so many random offers, by successive halving.
    fn offer(
        &mut self,
        game: &Game,
        stones: usize,
        offers: usize,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Option<Variation> {
        const TRIES: usize = 1_000;
        let random = (0..TRIES).filter_map(|_| random_offer(game, stones, rng));
        let mut offers: Vec<_> = random.take(offers).map(|offer| (offer, Estimate::EVEN)).collect();
        while offers.len() > 1 {
            let rounds_left = offers.len().ilog2() as usize;
            budget.with_share(time_policy::Share::one_of(rounds_left), |budget| {
                for (left, (offer, estimate)) in (1..=offers.len()).rev().zip(&mut offers) {
                    let position = Position::from(&*offer);
                    let choice = budget.with_share(time_policy::Share::one_of(left), |part| {
                        self.search.choose_alone(&position, part)
                    });
                    *estimate = choice.estimate;
                }
            });
            offers.sort_by_key(|&(_, estimate)| estimate.max(-estimate));
            offers.truncate(offers.len() / 2);
        }
        let &(ref offer, for_o) = offers.first()?;
        let verdict = Verdict::Estimated(if game.to_move() == Mark::O { for_o } else { -for_o });
        Some(Variation { verdict, moves: offer.moves()[game.moves().len()..].to_vec() })
    }
}

/// The game with so many more stones close together; none if one of them cannot stand.
fn random_offer(game: &Game, stones: usize, rng: &mut impl Rng) -> Option<Game> {
    let (mut offer, size) = (game.clone(), game.rules().size());
    for _ in 0..stones {
        let cell = match offer.moves().last() {
            Some(&last) => {
                let mut step = || isize::from(rng.random_range(-REACH..=REACH));
                size.step(last, (step(), step()))?
            }
            None => {
                size.cell(rng.random_range(0..size.width()), rng.random_range(0..size.height()))?
            }
        };
        offer.play(cell).ok()?;
    }
    (!offer.is_over()).then_some(offer)
}
