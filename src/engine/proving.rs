//! Gets proofs from the solver and the prover, shortens them, and keeps to those already stated.

use super::{
    Engine, Proof,
    budget::Budget,
    greedy::greedy_move,
    position::{Point, Position, Tactics, Threat},
    prover::Depth,
    solver::{self, minimax},
    time_policy,
    verdict::Solution,
};
use crate::game::Cell;

impl Engine {
    /// A win that is already known, or what the solver proves where it applies. Elsewhere, a draw
    /// by potential or a win by VCF.
    pub(super) fn solve(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let known = self.known_win(position, budget);
        if let Some(mut problem) = self.solver.problem(position) {
            let solve = || budget.with_share(time_policy::SOLVER, |part| problem.solve(part)).ok();
            if let Some(solution) = known.or_else(solve) {
                let nodes = time_policy::solver_shortening_nodes(position.empty_count());
                let (solution, is_exact) = budget
                    .with_nodes(nodes, |part| (problem.shorten(solution, part), !part.is_spent()));
                // The prover, being selective, often finds a quick win where the solver ran out.
                let solution = if is_exact {
                    solution
                } else {
                    budget.with_nodes(nodes, |part| self.prover.shorten(position, solution, part))
                };
                return Some(self.stated.state_solution(position, solution));
            }
        }
        let exact = budget.with_share(time_policy::SOLVER, |part| minimax::solve(position, part));
        if let Some(solution) = exact {
            return Some(self.stated.state_solution(position, solution));
        }
        if solver::is_drawn_by_potential(position) {
            return Some(Solution { proof: Proof::Draw, point: greedy_move(position) });
        }
        let win = known.or_else(|| {
            budget.with_share(time_policy::VCF, |budget| {
                self.prover.win(position, Depth::vcf_steps(), budget)
            })
        })?;
        Some(self.shorten_and_state(position, win, budget))
    }

    pub(super) fn prove_vct(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let win = budget.with_share(time_policy::VCT, |budget| {
            self.prover.win(position, Depth::vct_steps(), budget)
        })?;
        Some(self.shorten_and_state(position, win, budget))
    }

    /// Proves the win that a search saw at `point`. A quicker win may start elsewhere.
    pub(super) fn confirm_win(
        &mut self,
        position: &mut Position,
        point: Point,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let proof = self.prove_move(position, point, budget).filter(|proof| proof.is_win())?;
        Some(self.shorten_and_state(position, Solution { proof, point }, budget))
    }

    /// Proves the loss that a search saw, or that was stated earlier. The best try stays `point`.
    pub(super) fn confirm_loss(
        &mut self,
        position: &mut Position,
        point: Point,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let stated = self.stated_loss(position);
        let proof = stated.or_else(|| self.prover.loss(position, Depth::vct_steps(), budget))?;
        Some(self.shorten_and_state(position, Solution { proof, point }, budget))
    }

    pub(super) fn stated_loss(&self, position: &Position) -> Option<Proof> {
        self.stated.get(position).filter(|proof| proof.is_loss())
    }

    /// The next move of an earlier proof, which keeps any bound that was stated.
    fn known_win(&mut self, position: &mut Position, budget: &mut Budget) -> Option<Solution> {
        let logged = self.prover.recall(position);
        let Some(bound @ Proof::Win(plies)) = self.stated.get(position) else { return logged };
        if logged.is_some_and(|win| win.proof.plies() <= bound.plies()) {
            return logged;
        }
        // The solver logs no moves. It is asked again, for a part of what it has proved before.
        if let Some(mut problem) = self.solver.problem(position)
            && let Ok(Some(win)) = budget.with_share(time_policy::KEEPING_A_BOUND, |part| {
                problem.win(Some(bound.moves()), part)
            })
        {
            return Some(win);
        }
        let found = budget.with_share(time_policy::KEEPING_A_BOUND, |budget| {
            self.prover.win_within(position, plies, budget)
        });
        found.or(logged)
    }

    fn shorten_and_state(
        &mut self,
        position: &mut Position,
        solution: Solution,
        budget: &mut Budget,
    ) -> Solution {
        let shortest = budget.with_share(time_policy::SHORTENING, |budget| {
            self.prover.shorten(position, solution, budget)
        });
        self.stated.state_solution(position, shortest)
    }

    /// Reports each of `moves` as it is proved, in rounds of ever more work for those that are
    /// left.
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

    /// Whether every move can be proved, given time.
    pub(super) fn is_solvable(&mut self, position: &Position) -> bool {
        minimax::applies(position) || self.solver.problem(position).is_some()
    }

    /// A move's first proof may be far longer than the quickest win.
    pub(super) fn shorten_move(
        &mut self,
        position: &mut Position,
        point: Point,
        proof: Proof,
        budget: &mut Budget,
    ) -> Proof {
        if proof.moves() <= 1 || budget.is_spent() {
            return proof;
        }
        let reply = position.with_move(point, |position| self.solve(position, budget));
        match reply.map(|reply| reply.proof.before_move()) {
            Some(shorter) if shorter.plies() < proof.plies() => shorter,
            _ => proof,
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
        let proof = position.with_move(point, |position| {
            let proof = if position.tactics() == Tactics::Wins(1, Threat::Five) {
                Proof::Win(1)
            } else if budget.is_spent() {
                return None;
            } else if let Some(stated) = self.stated.get(position) {
                stated
            } else if let Some(mut problem) = self.solver.problem(position) {
                problem.solve(budget).ok()?.proof
            } else if position.tactics() == Tactics::Full || solver::is_drawn_by_potential(position)
            {
                Proof::Draw
            } else if let Some(solution) = minimax::solve(position, budget) {
                solution.proof
            } else {
                self.prover.win_or_loss(position, budget)?
            };
            Some(self.stated.state(position, proof))
        });
        proof.map(Proof::before_move)
    }
}
