//! What each move leads to.

use std::collections::BTreeMap;

use super::SOLVED_AREA;
use crate::{
    engine::{
        Analysis, Engine, Limits, Proof, Verdict,
        budget::Budget,
        position::{Position, Threat},
        time_policy,
        verdict::Solution,
    },
    game::{Cell, Game, Mark},
};

/// How many candidates are shown on larger boards.
const CANDIDATES: usize = 4;

/// What is known so far about the moves in one position, for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Values {
    /// Whether every legal move is being proved. If not, only the candidates are.
    pub every_cell: bool,
    /// The cells that are proved.
    pub proofs: BTreeMap<Cell, Proof>,
    /// The likeliest moves, best first, on a board too large to prove at once.
    pub candidates: Vec<(Cell, Verdict)>,
    /// Where the opponent would win or make a fork, if it were their move.
    pub threats: Vec<Cell>,
    /// Whether neither side can make a line any more, whatever is played.
    pub dead_draw: bool,
}

impl Engine {
    /// Reports the values each time that more is known. The game must not be over.
    pub fn values(&mut self, game: &Game, limits: &Limits, mut report: impl FnMut(&Values)) {
        let mut position = Position::from(game);
        let mut budget = self.begin(&position, limits);
        let opponent = game.to_move().other();
        let threats = position.fours(opponent).into_iter();
        let threats = threats.filter(|&point| position.threat(point, opponent) >= Threat::Fork);
        let mut values = Values {
            every_cell: self.solver.problem(&position).is_some(),
            threats: threats.map(|point| point.cell()).collect(),
            dead_draw: is_dead_draw(&position),
            ..Values::default()
        };
        report(&values);
        if game.rules().size().area() > SOLVED_AREA && !values.dead_draw {
            let share = if values.every_cell {
                time_policy::CANDIDATES_BEFORE_CELLS
            } else {
                time_policy::ALL
            };
            budget.with_share(share, |budget| {
                self.find_candidates(&mut position, budget, &mut values, &mut report)
            });
        }
        if values.every_cell {
            self.prove_cells(&mut position, game.legal_moves(), &mut budget, |cell, proof| {
                values.proofs.insert(cell, proof);
                report(&values);
            });
            self.shorten_all(&mut position, &mut budget, &mut values, &mut report);
        }
    }

    /// MultiPV: searches for the best move, then for the best of the others, and so on.
    fn find_candidates(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        values: &mut Values,
        report: &mut impl FnMut(&Values),
    ) {
        let mut moves = position.root_moves();
        while !moves.is_empty() && values.candidates.len() < CANDIDATES {
            let Analysis { best, verdict } =
                budget.with_share(time_policy::EACH_CANDIDATE, |budget| {
                    if values.candidates.is_empty() {
                        return self.analyze_position(position, budget);
                    }
                    let choice = budget.with_share(time_policy::CANDIDATE_SEARCH, |budget| {
                        self.search.choose(position, moves, budget)
                    });
                    match self.prove_move(position, choice.point, budget) {
                        Some(proof) => Solution { proof, point: choice.point }.into(),
                        None => choice.into(),
                    }
                });
            moves.remove(best.into());
            if let Some(proof) = verdict.proof() {
                values.proofs.insert(best, proof);
            }
            let rank =
                values.candidates.partition_point(|(_, other)| other.chance() >= verdict.chance());
            values.candidates.insert(rank, (best, verdict));
            report(values);
        }
    }

    /// A first proof may be far longer than the quickest win.
    fn shorten_all(
        &mut self,
        position: &mut Position,
        budget: &mut Budget,
        values: &mut Values,
        report: &mut impl FnMut(&Values),
    ) {
        for (cell, proof) in values.proofs.clone() {
            if proof.moves() <= 1 || budget.is_spent() {
                continue;
            }
            let reply = position.with_move(cell.into(), |position| self.solve(position, budget));
            if let Some(shorter) = reply.map(|reply| reply.proof.before_move())
                && shorter.plies() < proof.plies()
            {
                values.proofs.insert(cell, shorter);
                report(values);
            }
        }
    }
}

/// Whether each side has too few moves left to fill any of its lines.
fn is_dead_draw(position: &Position) -> bool {
    Mark::BOTH.into_iter().all(|mark| {
        let moves = (position.empty_count() + usize::from(mark == position.to_move())) / 2;
        position.missing_stones(mark).all(|missing| missing > moves)
    })
}
