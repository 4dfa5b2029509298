//! Choosing a move. Best plays the analysis, but with traps among equal moves and no time spent on
//! the obvious.

use rand::{Rng, RngExt};

use super::{
    Analysis, Engine, Limits, Proof,
    budget::Budget,
    ladder,
    position::{Point, PointSet, Position, Tactics},
    time_policy, traps,
    verdict::Solution,
};
use crate::game::{Cell, Game, Level, random_move};

/// With fewer stones than this, the search is shown a random half of the moves, for variety.
const VARIED_STONES: usize = 2;

/// What Best found for its last move.
#[derive(Clone, Debug)]
pub struct Thought {
    pub analysis: Analysis,
    pub nodes: u64,
    /// As much of the line as costs no further work.
    pub line: Vec<Cell>,
}

impl Engine {
    /// A legal move at the given level, whatever the limits; none if the game is over.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        rng: &mut impl Rng,
    ) -> Option<Cell> {
        self.thought = None;
        if game.is_over() || level == Level::RANDOM {
            return random_move(game, rng);
        }
        let mut position = Position::from(game);
        if level != Level::BEST {
            return Some(ladder::choose(&position, level, limits, rng).cell());
        }
        let mut budget = self.begin(&position, limits).paced(limits);
        let analysis = match self.best_move(&mut position, &mut budget, rng) {
            Ok(analysis) => analysis,
            Err(only) => return Some(only.cell()),
        };
        let line = self.search.table_line(&mut position, analysis.best.into());
        self.thought = Some(Thought { analysis, nodes: budget.used(), line });
        Some(analysis.best)
    }

    /// None if the last move took no search.
    pub const fn take_thought(&mut self) -> Option<Thought> {
        self.thought.take()
    }

    /// The analysis; or, with none made, the only move.
    fn best_move(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        rng: &mut impl Rng,
    ) -> Result<Analysis, Point> {
        if let Tactics::Block(point) = position.tactics() {
            return Err(point);
        }
        let share = time_policy::before_searching(position, budget.expected_nodes());
        if let Some(solution) = budget.with_share(share, |part| self.solve(position, part)) {
            let trap = budget.with_nodes(time_policy::TRAP_NODES, |budget| {
                self.best_trap(position, solution, budget, rng)
            });
            let point = trap.unwrap_or(solution.point);
            return Ok(Analysis::solved(Solution { point, ..solution }, position));
        }
        let mut moves = position.root_moves();
        if position.stone_count() < VARIED_STONES {
            let half: PointSet = moves.into_iter().filter(|_| rng.random()).collect();
            if !half.is_empty() {
                moves = half;
            }
        }
        if let [only] = Vec::from_iter(moves)[..] {
            return Err(only);
        }
        let choice = self.search.choose(position, moves, budget);
        if choice.estimate.sees_win()
            && let Some(win) = self.confirm_win(position, choice.point, budget)
        {
            return Ok(Analysis::solved(win, position));
        }
        Ok(choice.into())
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
