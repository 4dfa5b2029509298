//! Where a game went wrong.

use crate::{
    engine::{Analysis, Engine, Limits, Proof, Verdict, position::Position},
    game::{Game, Outcome},
};

/// The drop in expected score that makes a move a likely mistake.
const BIG_DROP: f32 = 0.25;
/// On boards of more cells than this, a position gets only [`LARGE_BOARD_SHARE`] of the time.
const SMALL_AREA: usize = 36;
const LARGE_BOARD_SHARE: f32 = 0.1;

/// A move that gave something away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub number: usize,
    /// The move made, and its verdict for the side that made it.
    pub played: Analysis,
    /// The move to make instead, and its verdict.
    pub better: Analysis,
}

impl Mistake {
    /// Whether both verdicts are proofs.
    pub const fn is_proved(&self) -> bool {
        self.played.verdict.proof().is_some() && self.better.verdict.proof().is_some()
    }
}

/// What is known so far about a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// For the side to move after 0, 1, 2… moves; none where the review has yet to reach.
    pub verdicts: Vec<Option<Verdict>>,
    /// In the order played.
    pub mistakes: Vec<Mistake>,
}

impl Review {
    /// Whether every position has its verdict.
    pub fn is_complete(&self) -> bool {
        self.verdicts.first().is_some_and(Option::is_some)
    }

    /// The mistake, if move `number` was one.
    pub fn mistake(&self, number: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.number == number)
    }
}

impl Engine {
    /// Goes through a game from its last move back, so that the deciding mistake is found first,
    /// and reports after each position. The limits are for one position.
    pub fn review(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut report: impl FnMut(&Review),
    ) -> Review {
        let moves = game.moves();
        let mut review = Review { verdicts: vec![None; moves.len() + 1], mistakes: Vec::new() };
        let share = if game.rules().size().area() > SMALL_AREA { LARGE_BOARD_SHARE } else { 1.0 };
        let mut position = Position::from(game);
        let mut examine = |position: &mut Position| {
            self.begin(limits).share(share, u64::MAX, |budget| self.examine(position, budget))
        };
        let mut later = match game.outcome() {
            Some(Outcome::Win { .. }) => Verdict::Proved(Proof::Loss(0)),
            Some(Outcome::Draw) => Verdict::Proved(Proof::Draw),
            None => examine(&mut position).verdict,
        };
        review.verdicts[moves.len()] = Some(later);
        for (ply, &cell) in moves.iter().enumerate().rev().take_while(|_| !limits.stop.is_raised())
        {
            position.undo();
            let played = Analysis { best: cell, verdict: later.before_move() };
            let better = if played.verdict.proof().is_some_and(|proof| proof.result().is_gt()) {
                played
            } else {
                with_hindsight(examine(&mut position), played)
            };
            if is_mistake(played, better) {
                review.mistakes.insert(0, Mistake { number: ply + 1, played, better });
            }
            later = better.verdict;
            review.verdicts[ply] = Some(later);
            report(&review);
        }
        review
    }
}

/// The review has seen further down the line that was played than a search does.
fn with_hindsight(found: Analysis, played: Analysis) -> Analysis {
    let (Verdict::Estimated(_), Verdict::Estimated(_)) = (found.verdict, played.verdict) else {
        return found;
    };
    if played.verdict.chance() > found.verdict.chance() { played } else { found }
}

fn is_mistake(played: Analysis, better: Analysis) -> bool {
    let is_lost = |verdict| match verdict {
        Verdict::Proved(proof) => proof.result().is_lt(),
        Verdict::Estimated(estimate) => estimate.sees_loss(),
    };
    let drop = better.verdict.chance() - played.verdict.chance();
    played.best != better.best
        && (drop >= BIG_DROP || is_lost(played.verdict) && !is_lost(better.verdict))
}
