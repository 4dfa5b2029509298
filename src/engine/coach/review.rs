//! Where a game went wrong.

use super::SOLVED_AREA;
use crate::{
    engine::{
        Analysis, Engine, Limits, Proof, Verdict,
        budget::Budget,
        position::{Position, Tactics},
        search::Estimate,
        time_policy,
    },
    game::{Game, Outcome},
};

/// The drop in expected score that makes a move a likely mistake.
const BIG_DROP: f32 = 0.25;

/// A move that gave something away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How many moves came between the set-up and it.
    pub ply: usize,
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

    /// The mistake, if the move at `ply` was one.
    pub fn mistake(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply == ply)
    }
}

impl Engine {
    /// Goes through a game from its last move back, so that the deciding mistake is found first,
    /// and reports after each position.
    pub fn review(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut report: impl FnMut(&Review),
    ) -> Review {
        let moves = game.moves();
        let mut review = Review { verdicts: vec![None; moves.len() + 1], mistakes: Vec::new() };
        let share = match game.rules().size().area() {
            ..=SOLVED_AREA => time_policy::ALL,
            _ => time_policy::review_position(moves.len()),
        };
        let mut position = Position::from(game);
        let mut later = match game.on_the_board().outcome() {
            Some(Outcome::Win(..)) => Verdict::Proved(Proof::Loss(0)),
            Some(Outcome::Draw(_)) => Verdict::Proved(Proof::Draw),
            None => {
                let mut budget = self.begin(&position, limits);
                budget
                    .with_share(share, |budget| self.analyze_position(&mut position, budget))
                    .verdict
            }
        };
        review.verdicts[moves.len()] = Some(later);
        report(&review);
        for (ply, &cell) in moves.iter().enumerate().rev() {
            if limits.stop.is_raised() {
                break;
            }
            position.undo();
            let played = Analysis { best: cell, verdict: later.before_move() };
            let mut budget = self.begin(&position, limits);
            let better = budget
                .with_share(share, |budget| self.best_given_played(&mut position, played, budget));
            if is_mistake(played, better) {
                review.mistakes.insert(0, Mistake { ply, played, better });
            }
            later = better.verdict;
            review.verdicts[ply] = Some(later);
            report(&review);
        }
        review
    }

    /// The best move in a position. The review has seen further down the line that was played than
    /// a search would, so only the other moves are searched.
    fn best_given_played(
        &mut self,
        position: &mut Position,
        played: Analysis,
        budget: &mut Budget,
    ) -> Analysis {
        let mut others = position.root_moves();
        others.remove(played.best.into());
        let forced =
            others.is_empty() && matches!(position.tactics(), Tactics::Block(_) | Tactics::Defend);
        if forced || played.verdict.proof().is_some_and(Proof::is_win) {
            return played;
        }
        let others = if others.is_empty() { position.empty_points() } else { others };
        let found = self.analyze_among(position, others, budget);
        match (found.verdict, played.verdict) {
            (Verdict::Estimated(other), Verdict::Estimated(own)) if own >= other => played,
            // One move that draws does not prove that no other wins.
            (Verdict::Estimated(other), Verdict::Proved(Proof::Draw))
                if other <= Estimate::EVEN =>
            {
                Analysis { verdict: Verdict::Estimated(Estimate::EVEN), ..played }
            }
            _ => found,
        }
    }
}

fn is_mistake(played: Analysis, better: Analysis) -> bool {
    let is_lost = |verdict| match verdict {
        Verdict::Proved(proof) => proof.is_loss(),
        Verdict::Estimated(estimate) => estimate.sees_loss(),
    };
    let drop = better.verdict.chance() - played.verdict.chance();
    played.best != better.best
        && (drop >= BIG_DROP || is_lost(played.verdict) && !is_lost(better.verdict))
}
