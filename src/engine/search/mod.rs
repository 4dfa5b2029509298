//! The search that plays where nothing can be proved: alpha-beta, on several threads by Lazy SMP.

mod estimate;
mod history;
mod node;
mod quiescence;
mod root;
mod searcher;
mod table;
mod tuning;

use std::thread;

pub use estimate::Estimate;
use searcher::Searcher;
use table::Table;

use super::{
    Limits, Stop,
    budget::Budget,
    memory,
    network::{Evaluator, Network},
    position::{Point, PointSet, Position, Tactics, Threat},
};
use crate::game::Cell;

/// The move that a search prefers.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub point: Point,
    /// How good it looks for the side that makes it.
    pub estimate: Estimate,
    /// The last iteration that was finished.
    pub depth: u8,
    /// Those that the main thread visited.
    pub nodes: u64,
}

/// A network, and what searches with it have learnt so far.
pub struct Search<'a> {
    network: &'a Network,
    table: Table,
    /// Threads beside the main one.
    helpers: usize,
    /// The most that there has been room for. New threads reuse what the old ones took.
    most_helpers: usize,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, table: Table::default(), helpers: 0, most_helpers: 0 }
    }

    /// The best move that can be found within the limits. The board must not be full.
    pub fn run(&mut self, position: &Position, limits: &Limits) -> Choice {
        self.prepare(limits.expected_nodes(), limits.memory, limits.thread_count());
        self.choose(position, position.root_moves(), &mut Budget::new(limits))
    }

    /// Readies the table for about so many nodes, and finds how many of `threads` can be had.
    pub(super) fn prepare(&mut self, nodes: u64, memory: usize, threads: usize) {
        self.table.prepare(nodes, memory);
        let wanted = threads - 1;
        self.most_helpers += memory::room_for_threads(wanted.saturating_sub(self.most_helpers));
        self.helpers = wanted.min(self.most_helpers);
    }

    /// The best of `moves`, of which there must be one. Helpers search the same position and
    /// pass on what they find through the table.
    pub(super) fn choose(
        &self,
        position: &Position,
        moves: PointSet,
        budget: &mut Budget,
    ) -> Choice {
        let done = Stop::default();
        thread::scope(|scope| {
            let helper = |number: usize| {
                let mut budget = budget.for_helper(done.clone());
                // Offset depths keep the threads from doing the same work at the same time.
                let depth_offset = number as f32 / (self.helpers + 1) as f32;
                let work = move || self.searcher(position, &mut budget).deepen(moves, depth_offset);
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            // If the system refuses a thread, the search goes on with those that it has.
            let helpers: Vec<_> = (1..=self.helpers).map_while(helper).collect();
            let own = self.searcher(position, budget).deepen(moves, 0.0);
            done.raise();
            let others = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            let deepest =
                others.fold(own, |best, other| if other.depth > best.depth { other } else { best });
            Choice { nodes: own.nodes, ..deepest }
        })
    }

    /// As [`Self::choose`], for work too small to be worth a thread.
    pub(super) fn choose_alone(&self, position: &Position, budget: &mut Budget) -> Choice {
        self.searcher(position, budget).deepen(position.root_moves(), 0.0)
    }

    /// The move that an earlier search preferred here.
    pub(super) fn table_move(&self, position: &Position) -> Option<Point> {
        let point = self.table.get(position.key())?.best?;
        // Another position may share the part of the key that the table keeps.
        position.root_moves().contains(point).then_some(point)
    }

    /// A first move, and those that follow it as far as the table or a forced block gives them.
    pub(super) fn table_line(&self, position: &mut Position, first: Point) -> Vec<Cell> {
        const LONGEST: usize = 12;
        let (root, mut line, mut next) = (position.ply(), Vec::new(), Some(first));
        while let Some(point) = next {
            line.push(point.cell());
            if line.len() == LONGEST || position.threat(point, position.to_move()) == Threat::Five {
                break;
            }
            position.play(point);
            next = match position.tactics() {
                Tactics::Defend | Tactics::Free => self.table_move(position),
                _ => position.root_moves().into_iter().next(),
            };
        }
        while position.ply() > root {
            position.undo();
        }
        line
    }

    /// The threads that can be had beside the main one.
    pub(super) const fn helpers(&self) -> usize {
        self.helpers
    }

    fn searcher<'b>(&'b self, position: &Position, budget: &'b mut Budget) -> Searcher<'b> {
        Searcher {
            position: position.clone(),
            evaluator: Evaluator::new(self.network, position),
            table: &self.table,
            budget,
            history: bytemuck::zeroed_box(),
            moves: Vec::new(),
            static_evals: Box::new([None; _]),
        }
    }
}
