//! The value of a position: proved if it can be, else estimated.

use super::{
    Engine, Limits, Proof, Verdict,
    limits::Budget,
    position::{Point, PointSet, Position, Threat},
    prover::Reach,
    solver::{self, Solution},
};
use crate::game::{Cell, Game};

/// Up to this many empty cells, the length of a proof is exact.
const EXACT_ROOM: usize = 20;
/// The positions spent on shortening a proof where there are more.
const SHORTENING_NODES: u64 = 20_000;
/// The solver's share of the budget. The rest is for a search, should it fail.
const SOLVER_SHARE: f32 = 0.85;
/// The share for wins by fours, which take far less unless the board is full of fours.
const FOURS_SHARE: f32 = 0.3;
/// The share for wins by other threats, ahead of a search.
const THREATS_SHARE: f32 = 0.15;
/// The search's share, which leaves a little to prove a win that it sees late.
const SEARCH_SHARE: f32 = 0.9;
/// The share for the position itself, when every cell is wanted too.
const POSITION_SHARE: f32 = 0.6;

/// A move, and the verdict on the position for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The move to play. It keeps a proved result.
    pub best: Cell,
    /// What it leads to.
    pub verdict: Verdict,
}

impl From<Solution> for Analysis {
    fn from((proof, point): Solution) -> Self {
        Self { best: point.cell(), verdict: Verdict::Proved(proof) }
    }
}

impl Engine {
    /// The best move and the verdict, as soon as they are proved; none if the game is over.
    pub fn analyze(&mut self, game: &Game, limits: &Limits) -> Option<Analysis> {
        let mut budget = self.begin(limits);
        (!game.is_over()).then(|| self.examine(&mut game.into(), &mut budget))
    }

    /// As [`Self::analyze`], and the result of each empty cell that can be proved in time.
    pub fn analyze_all(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Option<(Analysis, Vec<(Cell, Proof)>)> {
        if game.is_over() {
            return None;
        }
        let (mut budget, mut position) = (self.begin(limits), Position::from(game));
        let mut analysis =
            budget.share(POSITION_SHARE, u64::MAX, |budget| self.examine(&mut position, budget));
        let mut cells = Vec::new();
        self.prove_cells(&mut position, &mut budget, |point, proof| {
            cells.push((point.cell(), proof))
        });
        let best = cells.iter().max_by_key(|(_, proof)| proof.merit());
        if let (None, Some(&(best, proof))) = (analysis.verdict.proof(), best)
            && (cells.len() == position.room() || proof.result().is_gt())
        {
            analysis = Analysis { best, verdict: Verdict::Proved(proof) };
        }
        Some((analysis, cells))
    }

    pub(super) fn examine(&mut self, position: &mut Position, budget: &mut Budget) -> Analysis {
        self.examine_among(position, position.sensible_moves(), budget)
    }

    /// A proof is about the whole position; an estimate is about the best of `moves`.
    pub(super) fn examine_among(
        &mut self,
        position: &mut Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Analysis {
        if let Some(solution) = self.settle(position, budget) {
            return solution.into();
        }
        let threats = |budget: &mut Budget| self.prover.win(position, Reach::threats(), budget);
        if let Some(win) = budget.share(THREATS_SHARE, u64::MAX, threats) {
            return win.into();
        }
        let guess =
            budget.share(SEARCH_SHARE, u64::MAX, |budget| self.guess(position, moves, budget));
        self.confirm(position, guess, budget)
    }

    /// What the solver proves, where it applies; elsewhere, what needs no more than fours.
    pub(super) fn settle(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let exact = position.room() <= EXACT_ROOM;
        if let Some(mut puzzle) = self.solver.puzzle(position)
            && let Ok(solution) =
                budget.share(SOLVER_SHARE, u64::MAX, |budget| puzzle.solve(budget))
        {
            let nodes = if exact { u64::MAX } else { SHORTENING_NODES };
            return Some(budget.share(1.0, nodes, |budget| puzzle.shorten(solution, budget)));
        }
        if solver::is_drawn_by_potential(position) {
            return Some((Proof::Draw, super::level::keenest(position)));
        }
        budget.share(FOURS_SHARE, u64::MAX, |budget| {
            self.prover.win(position, Reach::fours(), budget)
        })
    }

    /// The search's pick of `moves`.
    pub(super) fn guess(
        &self,
        position: &Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Analysis {
        let choice = self.search.choose(position, moves, budget);
        Analysis { best: choice.point.cell(), verdict: Verdict::Estimated(choice.estimate) }
    }

    /// Tries to prove the win or the loss that a search saw.
    pub(super) fn confirm(
        &mut self,
        position: &mut Position,
        guess: Analysis,
        budget: &mut Budget,
    ) -> Analysis {
        let proof = match guess.verdict {
            Verdict::Estimated(estimate) if estimate.sees_win() => self
                .prove_move(position, guess.best.into(), budget)
                .filter(|proof| proof.result().is_gt()),
            Verdict::Estimated(estimate) if estimate.sees_loss() => {
                self.prover.loss(position, Reach::threats(), budget)
            }
            _ => None,
        };
        Analysis { verdict: proof.map_or(guess.verdict, Verdict::Proved), ..guess }
    }

    /// Reports each empty cell as it is proved. Easy cells come first: all get a little work, then
    /// those left get more.
    pub(super) fn prove_cells(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        mut report: impl FnMut(Point, Proof),
    ) {
        let mut open: Vec<_> = position.empty_points().into_iter().collect();
        let mut nodes = 200u64;
        while !open.is_empty() && !budget.is_spent() {
            open.retain(|&point| {
                let proof =
                    budget.share(1.0, nodes, |budget| self.prove_move(position, point, budget));
                proof.inspect(|&proof| report(point, proof)).is_none()
            });
            nodes = nodes.saturating_mul(8);
        }
    }

    /// What a move is proved to lead to, for the side that makes it.
    pub(super) fn prove_move(
        &mut self,
        position: &mut Position,
        point: Point,
        budget: &mut Budget,
    ) -> Option<Proof> {
        if position.threat(point, position.to_move()) == Threat::Five {
            return Some(Proof::Win(1));
        }
        if budget.is_spent() {
            return None;
        }
        let proof = position.with_move(point, |position| {
            if let Some(mut puzzle) = self.solver.puzzle(position) {
                return puzzle.solve(budget).ok().map(|(proof, _)| proof);
            }
            if position.room() == 0 || solver::is_drawn_by_potential(position) {
                return Some(Proof::Draw);
            }
            self.prover.win_or_loss(position, budget)
        });
        proof.map(Proof::before_move)
    }
}
