//! MultiPV: the best few moves of a position, each with its verdict.

use std::collections::BTreeMap;

use super::{
    Analysis, Engine, Proof, Verdict,
    budget::Budget,
    position::{Point, PointSet, Position},
    time_policy::{self, Share},
    verdict::Solution,
};
use crate::game::Cell;

/// The analysis of a position, and of its best moves.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    pub position: Analysis,
    /// Best first. Each verdict is about that move alone.
    pub moves: Vec<Analysis>,
}

impl Candidates {
    fn add(&mut self, mut found: Analysis) {
        // The first search weighed this move too, and found it no better.
        if let (Verdict::Estimated(estimate), Verdict::Estimated(best)) =
            (&mut found.verdict, self.position.verdict.as_estimate())
        {
            *estimate = best.min(*estimate);
        }
        let rank = self.moves.partition_point(|other| !found.verdict.beats(other.verdict));
        self.moves.insert(rank, found);
        if rank == 0 && (found.verdict.is_win() || self.position.verdict.proof().is_none()) {
            self.position = Analysis { verdict: found.verdict.as_estimate(), ..found };
        }
    }

    pub fn proofs(&self) -> impl Iterator<Item = (Cell, Proof)> {
        self.moves.iter().filter_map(|found| Some((found.best, found.verdict.proof()?)))
    }

    /// Takes in what has since been proved of single moves, which may be every legal one.
    pub fn take_proofs(
        &mut self,
        proofs: &BTreeMap<Cell, Proof>,
        are_all: bool,
        position: &Position,
    ) {
        let solved = |(&cell, &proof): (&Cell, &Proof)| {
            Analysis::solved(Solution { proof, point: cell.into() }, position)
        };
        let (count, first) = (self.moves.len(), self.position);
        let is_news = |found: &Analysis| {
            self.moves
                .iter()
                .all(|other| other.best != found.best || other.verdict.proof().is_none())
        };
        let news: Vec<_> = proofs.iter().map(solved).filter(is_news).collect();
        self.moves.retain(|other| news.iter().all(|found| found.best != other.best));
        news.into_iter().for_each(|found| self.add(found));
        self.moves.truncate(count);
        let best = self.moves[0];
        self.position = match first.verdict.proof() {
            Some(_) if !best.verdict.is_win() => Analysis { best: best.best, ..first },
            _ if are_all => best,
            _ => Analysis { verdict: best.verdict.as_estimate(), ..best },
        };
    }
}

impl Engine {
    /// Finds the best move, then the best of the others, and so on, and reports after each.
    pub(super) fn candidates(
        &mut self,
        position: &mut Position,
        count: usize,
        budget: &mut Budget,
        mut report: impl FnMut(&Candidates),
    ) -> Candidates {
        let mut left = position.legal_points();
        let count = count.min(left.into_iter().count());
        let first = budget.with_share(Share::of_candidate(0, count), |budget| {
            self.analyze_position(position, budget)
        });
        let mut found = Candidates { position: first, moves: vec![first] };
        left.remove(first.best.into());
        report(&found);
        let mut solved = Vec::new();
        if count > 1 && first.verdict.proof().is_some() && self.is_solvable(position) {
            solved = budget.with_share(time_policy::SOLVER, |budget| {
                self.solve_each(position, left, budget).unwrap_or_default()
            });
        }
        for rank in 1..count {
            let next = solved.pop().unwrap_or_else(|| {
                budget.with_share(Share::of_candidate(rank, count), |budget| {
                    self.best_of(position, left, budget)
                })
            });
            left.remove(next.best.into());
            found.add(next);
            report(&found);
        }
        found
    }

    /// How many of `most` moves are worth showing unasked: on a large board, none that plainly loses.
    pub(super) fn worth_showing(&mut self, position: &Position, most: usize) -> usize {
        if self.is_solvable(position) {
            most
        } else {
            position.root_moves().into_iter().take(most).count()
        }
    }

    fn best_of(
        &mut self,
        position: &mut Position,
        left: PointSet,
        budget: &mut Budget,
    ) -> Analysis {
        let likely = position.root_moves() & left;
        let moves = if likely.is_empty() { left } else { likely };
        let choice = budget.with_share(time_policy::CANDIDATE_SEARCH, |budget| {
            self.search.choose(position, moves, budget)
        });
        match self.prove_move(position, choice.point, budget) {
            Some(proof) => self.solved_move(position, choice.point, proof, budget),
            None => choice.into(),
        }
    }

    /// Every one of `moves`, best last; none unless all are proved.
    fn solve_each(
        &mut self,
        position: &mut Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Option<Vec<Analysis>> {
        let mut proofs = Vec::new();
        for point in moves {
            proofs.push((point, self.prove_move(position, point, budget)?));
        }
        let mut solved: Vec<_> = (proofs.into_iter().rev())
            .map(|(point, proof)| self.solved_move(position, point, proof, budget))
            .collect();
        solved.sort_by_key(|analysis| analysis.verdict.proof().map(Proof::preference));
        Some(solved)
    }

    fn solved_move(
        &mut self,
        position: &mut Position,
        point: Point,
        proof: Proof,
        budget: &mut Budget,
    ) -> Analysis {
        let proof = self.shorten_move(position, point, proof, budget);
        Analysis::solved(Solution { proof, point }, position)
    }
}
