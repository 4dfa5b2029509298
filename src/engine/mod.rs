//! Chooses and judges moves for every board and K. It takes a game and limits, and does no I/O.
//!
//! Three workers share one line state, [`position`]: the exact `solver` for small boards, the
//! `prover` of wins by threats, and the [`search`], which only estimates.

mod analysis;
mod best;
mod coach;
mod level;
mod limits;
pub mod network;
pub mod opening;
pub mod position;
mod prover;
pub mod search;
mod solver;
mod traps;
mod verdict;

pub use analysis::Analysis;
pub use coach::{Mistake, Reason, Review, Tip, Values};
pub use limits::{Limits, Stop};
pub use verdict::{Proof, Verdict};

use limits::Budget;
use network::Network;
use prover::Prover;
use search::Search;
use solver::Solver;

/// The engine and its tables, which are allocated when first needed and kept between questions.
pub struct Engine {
    solver: Solver,
    prover: Prover,
    search: Search<'static>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            prover: Prover::default(),
            search: Search::new(Network::embedded()),
        }
    }
}

impl Engine {
    /// Starts the clock, and shares the memory out among the tables.
    fn begin(&mut self, limits: &Limits) -> Budget {
        let budget = Budget::new(limits);
        let (nodes, tenth) = (limits.expected_nodes(), limits.memory / 10);
        self.solver.prepare(6 * tenth);
        self.search.prepare(nodes, 3 * tenth, limits.thread_count());
        self.prover.prepare(nodes, tenth);
        budget
    }
}

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod tests;
