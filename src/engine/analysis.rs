//! The value of a position: proved if it can be, else estimated.

use super::{
    Engine, Limits, Proof, Verdict,
    budget::Budget,
    level::greedy_move,
    position::{Point, PointSet, Position, Threat},
    prover::Depth,
    solver, time_policy,
    verdict::Solution,
};
use crate::game::{Cell, Game};

/// A move, and the verdict on the position for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// It keeps a proved result.
    pub best: Cell,
    pub verdict: Verdict,
}

impl From<Solution> for Analysis {
    fn from(solution: Solution) -> Self {
        Self { best: solution.point.cell(), verdict: Verdict::Proved(solution.proof) }
    }
}

impl Engine {
    /// The best move and the verdict, as soon as they are proved; none if the game is over.
    pub fn analyze(&mut self, game: &Game, limits: &Limits) -> Option<Analysis> {
        if game.is_over() {
            return None;
        }
        let mut position = Position::from(game);
        let mut budget = self.begin(limits);
        Some(self.analyze_position(&mut position, &mut budget))
    }

    /// As [`Self::analyze`], and the result of each legal move that can be proved in time.
    pub fn analyze_all(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Option<(Analysis, Vec<(Cell, Proof)>)> {
        if game.is_over() {
            return None;
        }
        let mut position = Position::from(game);
        let mut budget = self.begin(limits);
        let mut analysis = budget.with_share(time_policy::POSITION_BEFORE_CELLS, |budget| {
            self.analyze_position(&mut position, budget)
        });
        let mut cells = Vec::new();
        self.prove_cells(&mut position, game.legal_moves(), &mut budget, |cell, proof| {
            cells.push((cell, proof));
        });
        let all_proved = cells.len() == game.legal_moves().count();
        if analysis.verdict.proof().is_none()
            && let Some(&(best, proof)) = cells.iter().max_by_key(|(_, proof)| proof.preference())
            && (all_proved || proof.is_win())
        {
            analysis = Analysis { best, verdict: Verdict::Proved(proof) };
        }
        Some((analysis, cells))
    }

    pub(super) fn analyze_position(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Analysis {
        self.analyze_among(position, position.root_moves(), budget)
    }

    /// A proof is about the whole position; an estimate is about the best of `moves`.
    pub(super) fn analyze_among(
        &mut self,
        position: &mut Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Analysis {
        if let Some(solution) = self.solve(position, budget) {
            return solution.into();
        }
        let vct = budget.with_share(time_policy::VCT, |budget| {
            self.prover.win(position, Depth::vct_steps(), budget)
        });
        if let Some(win) = vct {
            return win.into();
        }
        let choice = budget
            .with_share(time_policy::SEARCH, |budget| self.search.choose(position, moves, budget));
        let proof = if choice.estimate.sees_win() {
            self.prove_move(position, choice.point, budget).filter(|proof| proof.is_win())
        } else if choice.estimate.sees_loss() {
            self.prover.loss(position, Depth::vct_steps(), budget)
        } else {
            None
        };
        choice.analysis(proof)
    }

    /// What the solver proves, where it applies; elsewhere, a draw by potential or a win by VCF.
    pub(super) fn solve(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Option<Solution> {
        if let Some(mut problem) = self.solver.problem(position)
            && let Ok(solution) =
                budget.with_share(time_policy::SOLVER, |budget| problem.solve(budget))
        {
            let nodes = time_policy::solver_shortening_nodes(position.empty_count());
            return Some(budget.with_nodes(nodes, |budget| problem.shorten(solution, budget)));
        }
        if solver::is_drawn_by_potential(position) {
            return Some(Solution { proof: Proof::Draw, point: greedy_move(position) });
        }
        budget.with_share(time_policy::VCF, |budget| {
            self.prover.win(position, Depth::vcf_steps(), budget)
        })
    }

    /// Reports each of `moves` as it is proved, in rounds of ever more work for those that are left.
    pub(super) fn prove_cells(
        &mut self,
        position: &mut Position,
        moves: impl Iterator<Item = Cell>,
        budget: &mut Budget,
        mut report: impl FnMut(Cell, Proof),
    ) {
        let mut unproved: Vec<_> = moves.collect();
        let mut nodes = time_policy::CELL_FIRST_ROUND_NODES;
        while !unproved.is_empty() && !budget.is_spent() {
            for cell in std::mem::take(&mut unproved) {
                match budget.with_nodes(nodes, |part| self.prove_move(position, cell.into(), part))
                {
                    Some(proof) => report(cell, proof),
                    None => unproved.push(cell),
                }
            }
            nodes = nodes.saturating_mul(time_policy::CELL_ROUND_GROWTH);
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
            if let Some(mut problem) = self.solver.problem(position) {
                return problem.solve(budget).ok().map(|solution| solution.proof);
            }
            if position.empty_count() == 0 || solver::is_drawn_by_potential(position) {
                return Some(Proof::Draw);
            }
            self.prover.win_or_loss(position, budget)
        });
        proof.map(Proof::before_move)
    }
}
