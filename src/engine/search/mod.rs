//! The search that plays where nothing can be proved: iterative deepening on several threads.

mod estimate;
mod history;
mod leaf;
mod node;
mod searcher;
mod table;
mod tuning;

use std::thread;

pub use estimate::Estimate;
use estimate::Window;
use node::Node;
use searcher::Searcher;
use table::Table;

use super::{
    limits::{Budget, Limits, Spent, Stop},
    network::{Evaluator, Network, Rated},
    position::{Point, PointSet, Position, Tactics},
};

/// The move that a search prefers.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The move.
    pub point: Point,
    /// How good it looks for the side that makes it.
    pub estimate: Estimate,
    /// The last iteration that was finished.
    pub depth: u8,
}

/// A network, and what searches with it have learnt so far.
pub struct Search<'a> {
    network: &'a Network,
    table: Table,
    threads: usize,
}

impl<'a> Search<'a> {
    /// A search with no table yet.
    pub fn new(network: &'a Network) -> Self {
        Self { network, table: Table::default(), threads: 1 }
    }

    /// The best move that can be found within the limits. The board must not be full.
    pub fn run(&mut self, position: &Position, limits: &Limits) -> Choice {
        self.prepare(limits.expected_nodes(), limits.memory, limits.thread_count());
        self.choose(position, position.sensible_moves(), &mut Budget::new(limits))
    }

    /// Readies the table for about `nodes` positions.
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
                let lead = number as f32 / self.threads as f32;
                scope.spawn(move || self.searcher(position, &mut budget).deepen(moves, lead))
            };
            let helpers: Vec<_> = (1..self.threads).map(helper).collect();
            let own = self.searcher(position, budget).deepen(moves, 0.0);
            done.raise();
            let others = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            others.fold(own, |best, other| if other.depth > best.depth { other } else { best })
        })
    }

    fn searcher<'b>(&'b self, position: &Position, budget: &'b mut Budget) -> Searcher<'b> {
        Searcher {
            position: position.clone(),
            evaluator: Evaluator::new(self.network),
            table: &self.table,
            budget,
            history: bytemuck::zeroed_box(),
            moves: Vec::new(),
        }
    }
}

impl Searcher<'_> {
    /// Searches one ply deeper each time, until the budget is spent or the result is plain.
    fn deepen(&mut self, moves: PointSet, lead: f32) -> Choice {
        let mut moves = self.evaluator.ranked(&self.position, moves);
        let mut choice = Choice { point: moves[0].point, estimate: self.standing(), depth: 0 };
        if let Tactics::Wins(plies, _) = self.position.tactics() {
            let estimate = Estimate::win_at(self.position.ply() + usize::from(plies));
            return Choice { estimate, ..choice };
        }
        let mut confirmations = 0;
        for depth in 1..=tuning::MAX_DEPTH {
            if self.aspire(&mut moves, f32::from(depth) + lead, &mut choice).is_err() {
                break;
            }
            choice.depth = depth;
            let decided = choice.estimate.sees_win() || choice.estimate.sees_loss();
            confirmations = if decided { confirmations + 1 } else { 0 };
            if confirmations > tuning::CONFIRMATIONS {
                break;
            }
        }
        choice
    }

    /// Searches in a window around the last estimate, widened until the new one falls inside.
    fn aspire(
        &mut self,
        moves: &mut [Rated],
        depth: f32,
        choice: &mut Choice,
    ) -> Result<(), Spent> {
        let mut width = tuning::ASPIRATION;
        let around = Window { alpha: choice.estimate - width, beta: choice.estimate + width };
        let mut window = if choice.depth < tuning::UNSTEADY_DEPTH { Window::FULL } else { around };
        loop {
            let estimate = self.root(moves, window, depth, choice)?;
            width = width.saturating_mul(2);
            if estimate <= window.alpha && window.alpha > Window::FULL.alpha {
                window.alpha = estimate - width;
            } else if estimate >= window.beta && window.beta < Window::FULL.beta {
                window.beta = estimate + width;
            } else {
                return Ok(());
            }
        }
    }

    /// Tries every move. A better one counts at once, so an unfinished iteration is not wasted.
    fn root(
        &mut self,
        moves: &mut [Rated],
        window: Window,
        depth: f32,
        choice: &mut Choice,
    ) -> Result<Estimate, Spent> {
        let top = moves.iter().map(|rated| rated.promise).fold(f32::MIN, f32::max);
        let mut node = Node::new(window, depth, self.position.tactics() == Tactics::Defend);
        for index in 0..moves.len() {
            let Rated { point, promise } = moves[index];
            let reduction = node.reduction(top - promise);
            self.try_move(&mut node, point, reduction)?;
            if node.best == Some(point) {
                (choice.point, choice.estimate) = (point, node.estimate);
                moves[..=index].rotate_right(1);
            }
            if node.is_refuted() {
                break;
            }
        }
        Ok(node.estimate)
    }
}
