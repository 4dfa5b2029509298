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
    Analysis, Limits, Proof, Stop, Verdict,
    budget::Budget,
    network::{Evaluator, Network},
    position::{Point, PointSet, Position},
};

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

impl Choice {
    /// The move, with its proof if there is one, and else with the estimate.
    pub(super) fn analysis(self, proof: Option<Proof>) -> Analysis {
        let verdict = proof.map_or(Verdict::Estimated(self.estimate), Verdict::Proved);
        Analysis { best: self.point.cell(), verdict }
    }
}

/// A network, and what searches with it have learnt so far.
pub struct Search<'a> {
    network: &'a Network,
    table: Table,
    threads: usize,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, table: Table::default(), threads: 1 }
    }

    /// The best move that can be found within the limits. The board must not be full.
    pub fn run(&mut self, position: &Position, limits: &Limits) -> Choice {
        self.prepare(limits.expected_nodes(), limits.memory, limits.thread_count());
        self.choose(position, position.root_moves(), &mut Budget::new(limits))
    }

    /// Readies the table for about so many nodes.
    pub(super) fn prepare(&mut self, nodes: u64, memory: usize, threads: usize) {
        self.table.prepare(nodes, memory);
        self.threads = threads;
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
                let depth_offset = number as f32 / self.threads as f32;
                scope
                    .spawn(move || self.searcher(position, &mut budget).deepen(moves, depth_offset))
            };
            let helpers: Vec<_> = (1..self.threads).map(helper).collect();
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

    fn searcher<'b>(&'b self, position: &Position, budget: &'b mut Budget) -> Searcher<'b> {
        Searcher {
            position: position.clone(),
            evaluator: Evaluator::new(self.network, position),
            table: &self.table,
            budget,
            history: bytemuck::zeroed_box(),
            moves: Vec::new(),
        }
    }
}
