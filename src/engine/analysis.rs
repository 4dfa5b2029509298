//! The value of a position: proved if it can be, else estimated.

use super::{
    Engine, Limits, Verdict,
    budget::Budget,
    position::{PointSet, Position},
    search::Choice,
    time_policy,
    verdict::Solution,
};
use crate::game::{Cell, Game};

/// A move, and the verdict on the position for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// It keeps a proved result.
    pub best: Cell,
    pub verdict: Verdict,
    /// The search's last full iteration, or the plies to the end that a proof looks at.
    pub depth: u16,
}

impl Analysis {
    pub(super) fn solved(solution: Solution, position: &Position) -> Self {
        let depth = solution.proof.plies().unwrap_or(position.empty_count() as u16);
        Self { best: solution.point.cell(), verdict: Verdict::Proved(solution.proof), depth }
    }
}

impl From<Choice> for Analysis {
    fn from(choice: Choice) -> Self {
        Self {
            best: choice.point.cell(),
            verdict: Verdict::Estimated(choice.estimate),
            depth: choice.depth.into(),
        }
    }
}

impl Engine {
    /// The best move and the verdict, as soon as they are proved; none if the game is over.
    pub fn analyze(&mut self, game: &Game, limits: &Limits) -> Option<Analysis> {
        if game.is_over() {
            return None;
        }
        let mut position = Position::from(game);
        let mut budget = self.begin(&position, limits);
        Some(self.analyze_position(&mut position, &mut budget))
    }

    pub(super) fn analyze_position(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
    ) -> Analysis {
        // On the empty board a search cannot tell the middle cells apart, and players are taught the centre.
        let moves = match position.stone_count() {
            0 => PointSet::from_iter([position.rules().size().centre().into()]),
            _ => position.root_moves(),
        };
        self.analyze_among(position, moves, budget)
    }

    /// A proof is about the whole position; an estimate is about the best of `moves`.
    pub(super) fn analyze_among(
        &mut self,
        position: &mut Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Analysis {
        let proved = self.solve(position, budget).or_else(|| self.prove_vct(position, budget));
        if let Some(solution) = proved {
            return Analysis::solved(solution, position);
        }
        let choice = budget
            .with_share(time_policy::SEARCH, |budget| self.search.choose(position, moves, budget));
        let confirmed = if choice.estimate.sees_loss() || self.stated_loss(position).is_some() {
            self.confirm_loss(position, choice.point, budget)
        } else if choice.estimate.sees_win() {
            self.confirm_win(position, choice.point, budget)
        } else {
            None
        };
        confirmed.map_or(choice.into(), |solution| Analysis::solved(solution, position))
    }
}
