//! The value of a position: proved if it can be, else estimated.

use super::{
    Engine, Limits, Proof, Verdict,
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
}

impl From<Solution> for Analysis {
    fn from(solution: Solution) -> Self {
        Self { best: solution.point.cell(), verdict: Verdict::Proved(solution.proof) }
    }
}

impl From<Choice> for Analysis {
    fn from(choice: Choice) -> Self {
        Self { best: choice.point.cell(), verdict: Verdict::Estimated(choice.estimate) }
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
        let mut budget = self.begin(&position, limits);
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
        let proved = self.solve(position, budget).or_else(|| self.prove_vct(position, budget));
        if let Some(solution) = proved {
            return solution.into();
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
        confirmed.map_or(choice.into(), Analysis::from)
    }
}
