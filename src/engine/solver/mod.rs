//! The exact solver, for any position in which at most 64 cells still matter.
//!
//! It asks two questions, "can X force a win?" and "can O?", by depth-first search over the live
//! lines. Pairings and potentials end most drawn lines early.

mod and_or;
mod bitboard;
mod lines;
pub mod minimax;
mod pairing;
mod shared;
mod table;

use std::thread;

use and_or::{AndOrSearch, Node, UNLIMITED};
use bitboard::Bitboard;
use shared::{Access, Notes, Shards};

use super::{
    Proof, Stop,
    budget::{Budget, Spent},
    position::{Point, Position},
    time_policy,
    verdict::Solution,
};
use crate::game::Mark;

/// What the solver has proved so far.
#[derive(Default)]
pub struct Solver {
    table: Shards,
    /// Threads that may join a long search.
    pub helpers: usize,
    last_bitboard_id: u64,
    /// Counts the changes of bitboard, so that the table cannot mix up their entries.
    generation: u32,
}

/// The solver at work on one position, which has an empty cell.
pub struct Problem<'a> {
    solver: &'a mut Solver,
    bitboard: Bitboard,
    mover: Mark,
    /// A move for when any move will do.
    fallback: Point,
}

impl Solver {
    /// Keeps the table within `memory` bytes.
    pub fn prepare(&mut self, memory: usize) {
        self.table.limit(memory);
    }

    /// None if the board is full, or too much of it is still in play. Dead and dominated cells rest
    /// on an extra stone never hurting, so it is also none while the rule can make one hurt.
    pub fn problem(&mut self, position: &Position) -> Option<Problem<'_>> {
        if !position.plays_as_freestyle() {
            return None;
        }
        let bitboard = Bitboard::new(position)?;
        let fallback = position.root_moves().into_iter().next()?;
        if self.last_bitboard_id != bitboard.id {
            self.last_bitboard_id = bitboard.id;
            self.generation += 1;
        }
        Some(Problem { solver: self, bitboard, mover: position.to_move(), fallback })
    }
}

impl Problem<'_> {
    /// Win, draw or loss. The length is an upper bound, which [`Self::shorten`] can lower.
    pub fn solve(&mut self, budget: &mut Budget) -> Result<Solution, Spent> {
        if let Some(win) = self.win(None, budget)? {
            return Ok(win);
        }
        let reply = self.decide(self.mover.other(), budget)?;
        Ok(Solution { proof: reply.proof.unwrap_or(Proof::Draw), point: reply.point })
    }

    /// The quickest win or the longest defence, as far as the budget goes.
    pub fn shorten(&mut self, mut solution: Solution, budget: &mut Budget) -> Solution {
        let winning = solution.proof.is_win();
        let winner = if winning { self.mover } else { self.mover.other() };
        while solution.proof.moves() > 1 {
            let within = solution.proof.moves() as u8 - 1;
            let Ok(reply) = self.ask(winner, within, budget) else { break };
            match reply.solution() {
                Some(quicker) => solution = quicker,
                None if winning => break,
                None => return Solution { point: reply.point, ..solution },
            }
        }
        solution
    }

    /// A win for the side to move within so many moves, or of any length; none if there is none.
    pub fn win(
        &mut self,
        within: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Solution>, Spent> {
        let reply = match within {
            Some(moves) => self.ask(self.mover, moves as u8, budget)?,
            None => self.decide(self.mover, budget)?,
        };
        Ok(reply.solution())
    }

    /// An open-ended search can drown in a drawn line while a quick win lies beside it, and a
    /// depth-limited one never proves a draw. So they take turns, with ever more work allowed.
    fn decide(&mut self, attacker: Mark, budget: &mut Budget) -> Result<Reply, Spent> {
        let mut within = 3;
        let mut nodes = time_policy::SOLVER_FIRST_TURN_NODES;
        loop {
            let is_long = nodes >= time_policy::SOLVER_SHARED_TURN_NODES;
            let helpers = if is_long { self.solver.helpers } else { 0 };
            if let Ok(reply) =
                budget.with_nodes(nodes, |turn| self.ask_with(helpers, attacker, UNLIMITED, turn))
            {
                return Ok(reply);
            }
            let quick_win = budget.with_nodes(nodes / time_policy::SOLVER_TURN_RATIO, |turn| {
                self.deepen(attacker, &mut within, turn)
            });
            if let Some(reply) = quick_win {
                return Ok(reply);
            }
            if budget.is_spent() {
                return Err(Spent);
            }
            nodes *= 2;
        }
    }

    /// Iterative deepening, until the attacker wins. It leaves `within` where it is to go on.
    fn deepen(&mut self, attacker: Mark, within: &mut u8, budget: &mut Budget) -> Option<Reply> {
        while usize::from(*within) < self.bitboard.points.len() {
            let reply = self.ask(attacker, *within, budget).ok()?;
            if reply.proof.is_some() {
                return Some(reply);
            }
            *within += 1;
        }
        None
    }

    /// Can the attacker, whoever is to move, make a line within so many moves of its own?
    fn ask(&mut self, attacker: Mark, within: u8, budget: &mut Budget) -> Result<Reply, Spent> {
        self.ask_with(0, attacker, within, budget)
    }

    fn ask_with(
        &mut self,
        helpers: usize,
        attacker: Mark,
        within: u8,
        budget: &mut Budget,
    ) -> Result<Reply, Spent> {
        let mut lines = self.bitboard.lines[attacker.index()].clone();
        lines.retain(|line| line.missing <= within.into());
        let middle = lines.len();
        lines.extend(&self.bitboard.lines[attacker.other().index()]);
        let root = Node {
            start: 0,
            middle,
            end: lines.len(),
            empty: self.bitboard.empty,
            within,
            symmetries: (1 << self.bitboard.symmetries.len()) - 1,
        };
        let (attacking, symmetries) = (attacker == self.mover, &self.bitboard.symmetries[..]);
        let question = 2 * self.solver.generation + attacker.index() as u32;
        let search = |table: Access, budget: &mut Budget| {
            let mut search =
                AndOrSearch { lines: lines.clone(), symmetries, question, table, budget };
            if attacking {
                and_or::attack(&mut search, root, true)
            } else {
                and_or::defend(&mut search, root)
            }
        };
        let answer = if helpers == 0 {
            search(Access::Alone(&mut self.solver.table), budget)
        } else {
            let (table, notes, done) = (&self.solver.table, &Notes::new(), Stop::default());
            thread::scope(|scope| {
                for _ in 0..helpers {
                    let mut budget = budget.for_helper(done.clone());
                    // What a helper finds reaches the main thread through the table.
                    let help = move || search(Access::Shared(table, notes), &mut budget);
                    _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                let answer = search(Access::Shared(table, notes), budget);
                done.raise();
                answer
            })
        }?;
        let proof = answer.moves.map(|moves| {
            let plies = 2 * u16::from(moves);
            if attacking { Proof::Win(plies - 1) } else { Proof::Loss(plies) }
        });
        let point = answer.cell.map_or(self.fallback, |cell| self.bitboard.points[cell]);
        Ok(Reply { proof, point })
    }
}

/// Whether both sides' lines weigh so little that the Erdős–Selfridge strategy blocks them all,
/// whoever moves first. Needs no search, so it serves a board of any size.
///
/// It holds under exactly five, where a win still fills a line that is counted. Under renju the
/// block that it calls for may be forbidden.
pub fn is_drawn_by_potential(position: &Position) -> bool {
    Mark::BOTH.into_iter().all(|mark| {
        if position.rules().rule().restricts(mark) && !position.plays_as_freestyle() {
            return false;
        }
        let mut potential = 0;
        for missing in position.missing_stones(mark) {
            potential += lines::weight(missing as u32);
            if potential >= lines::FULL / 2 {
                return false;
            }
        }
        true
    })
}

/// Whether a solve that finds no quick win would need far more than so many of the search's nodes.
///
/// From 7×4 to 8×8, the time to prove a draw grows about 800 times with each whole line of potential,
/// from 55 ms at 1.9. Small boards are always tried, since Best is to be perfect there.
pub fn is_out_of_reach(position: &Position, nodes: u64) -> bool {
    const ALWAYS_TRIED: usize = 36;
    let live = position.live_points().into_iter().count();
    let potential =
        |mark| position.missing_stones(mark).map(|missing| 0.5_f32.powi(missing as i32)).sum();
    let needed = |potential: f32| 165_000.0 * 800_f32.powf(potential - 1.9);
    (ALWAYS_TRIED + 1..=bitboard::MOST_CELLS).contains(&live)
        && Mark::BOTH.into_iter().all(|mark| needed(potential(mark)) > 10.0 * nodes as f32)
}

/// The answer to one question.
#[derive(Clone, Copy)]
struct Reply {
    /// For the side to move, if the attacker wins.
    proof: Option<Proof>,
    point: Point,
}

impl Reply {
    fn solution(self) -> Option<Solution> {
        Some(Solution { proof: self.proof?, point: self.point })
    }
}

#[cfg(test)]
mod tests;
