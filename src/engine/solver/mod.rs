//! The exact solver, for any position in which at most 64 cells still matter.
//!
//! It asks two questions, "can X force a win?" and "can O?", by depth-first search over the live
//! lines. Pairings and potentials end most drawn lines early.

mod duel;
mod ground;
mod lines;
mod pairing;
mod table;

use duel::{Duel, Node, UNLIMITED};
use ground::Ground;
use table::Table;

use super::{
    Proof,
    limits::{Budget, Spent},
    position::{Point, Position},
};
use crate::game::Mark;

/// The solver, and what it has proved so far.
#[derive(Default)]
pub struct Solver {
    table: Table,
    /// The name of the last ground, and how many there have been.
    ground: (u64, u32),
}

/// The solver at work on one position, which has an empty cell.
pub struct Puzzle<'a> {
    solver: &'a mut Solver,
    ground: Ground,
    mover: Mark,
    /// A move for when any move will do.
    spare: Point,
}

/// A proof, and a move that keeps it.
pub type Solution = (Proof, Point);

impl Solver {
    /// Keeps the table within `memory` bytes.
    pub fn prepare(&mut self, memory: usize) {
        self.table.limit(memory);
    }

    /// None if the board is full, or too much of it is still in play.
    pub fn puzzle(&mut self, position: &Position) -> Option<Puzzle<'_>> {
        let ground = Ground::new(position)?;
        let spare = position.sensible_moves().into_iter().next()?;
        if self.ground.0 != ground.name {
            self.ground = (ground.name, self.ground.1 + 1);
        }
        Some(Puzzle { solver: self, ground, mover: position.to_move(), spare })
    }
}

impl Puzzle<'_> {
    /// Win, draw or loss. The length is an upper bound, which [`Self::shorten`] can lower.
    pub fn solve(&mut self, budget: &mut Budget) -> Result<Solution, Spent> {
        if let Some(win) = self.decide(self.mover, budget)?.won() {
            return Ok(win);
        }
        let reply = self.decide(self.mover.other(), budget)?;
        Ok((reply.proof.unwrap_or(Proof::Draw), reply.point))
    }

    /// The quickest win or the longest defence, as far as the budget goes.
    pub fn shorten(&mut self, mut solution: Solution, budget: &mut Budget) -> Solution {
        let winning = matches!(solution.0, Proof::Win(_));
        let winner = if winning { self.mover } else { self.mover.other() };
        while solution.0.moves() > 1 {
            let Ok(reply) = self.ask(winner, solution.0.moves() as u8 - 1, budget) else { break };
            match reply.won() {
                Some(quicker) => solution = quicker,
                None if winning => break,
                None => return (solution.0, reply.point),
            }
        }
        solution
    }

    /// Whether the side to move can win within so many moves, or at all.
    pub fn mover_wins(
        &mut self,
        within: Option<usize>,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        let reply = match within {
            Some(moves) => self.ask(self.mover, moves as u8, budget)?,
            None => self.decide(self.mover, budget)?,
        };
        Ok(reply.proof.is_some())
    }

    /// An open-ended search can drown in a drawn line while a quick win lies beside it, and a
    /// bounded one never proves a draw. So they take turns, with ever more work allowed.
    fn decide(&mut self, attacker: Mark, budget: &mut Budget) -> Result<Reply, Spent> {
        let (mut within, mut work) = (3, 500);
        loop {
            if let Ok(reply) =
                budget.share(1.0, work, |budget| self.ask(attacker, UNLIMITED, budget))
            {
                return Ok(reply);
            }
            let quick = budget.share(1.0, work / 12, |budget| {
                while usize::from(within) < self.ground.points.len() {
                    let reply = self.ask(attacker, within, budget).ok()?;
                    if reply.proof.is_some() {
                        return Some(reply);
                    }
                    within += 1;
                }
                None
            });
            match quick {
                Some(reply) => return Ok(reply),
                None if budget.is_spent() => return Err(Spent),
                None => work *= 2,
            }
        }
    }

    fn ask(&mut self, attacker: Mark, within: u8, budget: &mut Budget) -> Result<Reply, Spent> {
        let mut lines = self.ground.lines[attacker.index()].clone();
        lines.retain(|line| line.lack <= within.into());
        let middle = lines.len();
        lines.extend(&self.ground.lines[attacker.other().index()]);
        let symmetries = (1 << self.ground.symmetries.len()) - 1;
        let node = Node {
            start: 0,
            middle,
            end: lines.len(),
            empty: self.ground.empty,
            within,
            symmetries,
        };
        let mut duel = Duel {
            lines,
            symmetries: &self.ground.symmetries,
            question: 2 * self.solver.ground.1 + attacker.index() as u32,
            table: &mut self.solver.table,
            budget,
        };
        let attacking = attacker == self.mover;
        let answer = if attacking {
            duel::attack(&mut duel, node, true)?
        } else {
            duel::defend(&mut duel, node)?
        };
        let plies = answer.moves.map(|moves| 2 * u16::from(moves));
        Ok(Reply {
            proof: plies
                .map(|plies| if attacking { Proof::Win(plies - 1) } else { Proof::Loss(plies) }),
            point: answer.cell.map_or(self.spare, |cell| self.ground.points[cell]),
        })
    }
}

/// Whether both sides' lines weigh so little that the Erdős–Selfridge strategy blocks them all,
/// whoever moves first. Needs no search, so it serves a board of any size.
pub fn is_drawn_by_potential(position: &Position) -> bool {
    Mark::BOTH.into_iter().all(|mark| {
        let mut potential = 0;
        position.lacks(mark).all(|lack| {
            potential += lines::weight(lack as u32);
            potential < lines::FULL / 2
        })
    })
}

/// The answer to one question.
#[derive(Clone, Copy)]
struct Reply {
    /// For the side to move, if the attacker wins.
    proof: Option<Proof>,
    point: Point,
}

impl Reply {
    fn won(self) -> Option<Solution> {
        Some((self.proof?, self.point))
    }
}

#[cfg(test)]
mod tests;
