//! What each move leads to.

use std::collections::BTreeMap;

use super::SOLVED_AREA;
use crate::{
    engine::{
        Engine, Limits, Proof, Verdict,
        candidates::Candidates,
        position::{Position, Threat},
        time_policy,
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

impl Values {
    fn show(&mut self, candidates: &Candidates) {
        self.candidates =
            candidates.moves.iter().map(|found| (found.best, found.verdict)).collect();
        self.proofs.extend(candidates.proofs());
    }
}

impl Engine {
    /// Reports the values each time that more is known. The game must not be over.
    pub fn values(&mut self, game: &Game, limits: &Limits, mut report: impl FnMut(&Values)) {
        let mut position = Position::from(game);
        let mut budget = self.begin(&position, limits);
        let opponent = game.to_move().other();
        let threats = [Threat::Five, Threat::Fork].into_iter();
        let threats = threats.flat_map(|threat| position.points_offering(opponent, threat));
        let mut values = Values {
            every_cell: self.is_solvable(&position),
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
            let count = self.worth_showing(&position, CANDIDATES);
            budget.with_share(share, |budget| {
                self.candidates(&mut position, count, budget, |found| {
                    values.show(found);
                    report(&values);
                })
            });
        }
        if values.every_cell {
            self.prove_cells(&mut position, game.legal_moves(), &mut budget, |cell, proof| {
                values.proofs.insert(cell, proof);
                report(&values);
            });
            for (cell, proof) in values.proofs.clone() {
                let shorter = self.shorten_move(&mut position, cell.into(), proof, &mut budget);
                if shorter != proof {
                    values.proofs.insert(cell, shorter);
                    report(&values);
                }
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
