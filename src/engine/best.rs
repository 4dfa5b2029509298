//! How Best plays: the analysis, but with traps among equal moves and no time spent on the obvious.

use rand::{Rng, RngExt};

use super::{
    Engine, Proof,
    limits::Budget,
    position::{Point, PointSet, Position, Tactics},
    solver::Solution,
    traps,
};

/// The positions that may be spent on checking traps, since a proved move is played at once.
const TRAP_NODES: u64 = 60_000;
/// In this many opening plies the search is shown a random half of the moves, for variety.
const VARIED_PLIES: usize = 2;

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
        if let Some(solution) = self.settle(position, budget) {
            let trap = budget
                .share(1.0, TRAP_NODES, |budget| self.best_trap(position, solution, budget, rng));
            return trap.unwrap_or(solution.1);
        }
        let mut moves = position.sensible_moves();
        if position.ply() < VARIED_PLIES {
            let half: PointSet = moves.into_iter().filter(|_| rng.random()).collect();
            moves = if half.is_empty() { moves } else { half };
        }
        let mut points = moves.into_iter();
        if let (Some(only), None) = (points.next(), points.next()) {
            return only;
        }
        let guess = self.guess(position, moves, budget);
        self.confirm(position, guess, budget).best.into()
    }

    /// Of the moves proved as good as the solution's, the one that a fallible opponent is most
    /// likely to go wrong against.
    fn best_trap(
        &mut self,
        position: &mut Position,
        (proof, known): Solution,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Option<Point> {
        let too_soon = match proof {
            Proof::Draw => None,
            Proof::Loss(_) if proof.moves() > 2 => Some(proof.moves() - 1),
            Proof::Win(_) | Proof::Loss(_) => return None,
        };
        traps::ranked(position, budget, rng).into_iter().find(|&point| {
            point == known
                || position.with_move(point, |position| {
                    let puzzle = self.solver.puzzle(position);
                    puzzle
                        .is_some_and(|mut puzzle| puzzle.mover_wins(too_soon, budget) == Ok(false))
                })
        })
    }
}
