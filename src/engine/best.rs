//! How Best plays: the analysis, but with traps among equal moves and no time spent on the obvious.

use rand::{Rng, RngExt};

use super::{
    Engine, Proof,
    budget::Budget,
    position::{Point, PointSet, Position, Tactics},
    time_policy, traps,
    verdict::Solution,
};

/// With fewer stones than this, the search is shown a random half of the moves, for variety.
const VARIED_STONES: usize = 2;

impl Engine {
    pub(super) fn best_move(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Point {
        if let Tactics::Block(point) = position.tactics() {
            return point;
        }
        if let Some(solution) = self.solve(position, budget) {
            let trap = budget.with_nodes(time_policy::TRAP_NODES, |budget| {
                self.best_trap(position, solution, budget, rng)
            });
            return trap.unwrap_or(solution.point);
        }
        let mut moves = position.root_moves();
        if position.stone_count() < VARIED_STONES {
            let half: PointSet = moves.into_iter().filter(|_| rng.random()).collect();
            if !half.is_empty() {
                moves = half;
            }
        }
        if let [only] = Vec::from_iter(moves)[..] {
            return only;
        }
        let choice = self.search.choose(position, moves, budget);
        if choice.estimate.sees_win()
            && let Some(win) = self.confirm_win(position, choice.point, budget)
        {
            return win.point;
        }
        choice.point
    }

    /// Of the moves proved as good as the solution's, the one that a fallible opponent is most
    /// likely to go wrong against.
    fn best_trap(
        &mut self,
        position: &mut Position,
        solution: Solution,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Option<Point> {
        // A trap must not let the opponent win within so many moves, or in a draw, at all.
        let too_soon = match solution.proof {
            Proof::Draw => None,
            loss @ Proof::Loss(_) if loss.moves() > 2 => Some(loss.moves() - 1),
            Proof::Win(_) | Proof::Loss(_) => return None,
        };
        let ranked = traps::ranked(position, budget, rng);
        let mut is_safe = |after: &mut Position| match self.solver.problem(after) {
            Some(mut problem) => matches!(problem.win(too_soon, budget), Ok(None)),
            None => false,
        };
        ranked
            .into_iter()
            .find(|&point| point == solution.point || position.with_move(point, &mut is_safe))
    }
}
